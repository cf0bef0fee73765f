"""The one tokenizer, what is known of the language, and the cutting of lectures into segments."""
