"""Find the sentences in which a lecturer says what each key term is."""
