"""The courses whose key terms are known."""


def labelled(shared):
    """The courses with a textbook's glossary, and those with a model-labelled index."""
    indexed = sorted(path.parent for path in shared.root.glob("more-courses/*/gold.txt"))
    return shared.courses, indexed
