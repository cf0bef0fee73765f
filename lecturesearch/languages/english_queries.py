"""How queries are worded in English."""

from lecturesearch.text.lexicon import QueryRules

QUERY_RULES = QueryRules.of(
    articles="a an the",
    asking="what how why when where who which explain explained define definition meaning tell",
    leading="""is are was were do does did can could would should will i you we me he she they it
        please exactly really about of to by between mean meant difference purpose point idea
        example give show find calculate compute use need talk discuss say cover professor
        lecturer""",
    trailing="is are mean means work works defined used for calculated exactly again please do",
    endings="ies:y ied:y s: es: ed: ed:e ing: ing:e ly:",
)
