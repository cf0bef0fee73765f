"""The words that frame a question, as opposed to what it asks about."""

# One of these, anywhere, makes a query a question.
ASKING = (
    "what how why when where who which explain explained define definition meaning tell".split()
)
ARTICLES = ["a", "an", "the"]
LEADING = [
    *ASKING,
    *ARTICLES,
    *"""is are was were do does did can could would should will i you we me he she they it please
    exactly really about of to by between mean meant difference purpose point idea example give
    show find calculate compute use need talk discuss say cover professor lecturer""".split(),
]
TRAILING = [
    *ASKING,
    *"is are mean means work works defined used for calculated exactly again please do".split(),
]
