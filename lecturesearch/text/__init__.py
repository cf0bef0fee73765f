"""The one tokenizer, the ways of East Asian scripts, and the cutting of lectures into segments."""
