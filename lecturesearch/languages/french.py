"""French. The tokenizer parts words at an apostrophe, so "l'eau" is "l" and "eau"."""

from lecturesearch.languages.grammar import Grammar, word_set
from lecturesearch.languages.romance import Romance
from lecturesearch.text.lexicon import QueryRules

_ARTICLES = word_set("le la les l un une des du")
_DETERMINERS = _ARTICLES | word_set(
    "ce cet cette ces chaque son sa ses leur leurs notre nos votre vos mon ma mes au aux aucun"
)
_PREPOSITIONS = word_set("de d à dans sur avec pour par entre en sans comme")
_STOP_WORDS = (
    _DETERMINERS
    | _PREPOSITIONS
    | word_set(
        """et ou mais donc si alors que qu qui quoi quand comment pourquoi ne n pas plus très bien
        je j tu il elle on nous vous ils elles me m te t se s y lui ça cela c là ici aussi tout
        est sont était être suis ai a avons avez ont avoir va vais allons peut fait faut oui non"""
    )
)
_GRAMMAR = Grammar(
    stop_words=_STOP_WORDS,
    empty_words=_STOP_WORDS
    | word_set(
        """car ni dont lorsque lorsqu puisque puisqu parce sous vers chez avant après depuis pendant
        contre selon jusqu voilà voici bon ben euh hein bref enfin ensuite puis encore déjà toujours
        jamais souvent maintenant aujourd hui demain hier trop assez peu beaucoup moins autant tant
        tous toute toutes autre autres même mêmes quelque quelques plusieurs certains chacun rien
        quel quelle quels quelles celui celle ceux celles ci ceci moi toi eux soi merci accord
        sera serait soit été êtes avait aura aurait eu allez vont peux pouvez peuvent pouvons veut
        veux voulez doit faire faites font dire dit dis voir voit voyez sait savez deux trois quatre
        cinq dix cent prochain prochaine dernier dernière petit petite chose choses truc trucs
        fois gens sorte façon manière"""
    ),
    classroom_words=word_set(
        """cours séance chapitre section diapositive vidéo devoir examen partiel livre semestre td
        semaine étudiant professeur question réponse exemple exercice problème idée cas raison point
        partie sens image tableau minute moment personne histoire notion mot attention fin début"""
    ),
    personal_words=word_set("je j me moi mon ma tu vous votre était"),
    articles=_ARTICLES,
    determiners=_DETERMINERS,
    noun_markers=_DETERMINERS,
    prepositions=_PREPOSITIONS,
    links=word_set("de d du des à en par la l"),
    before_topics=word_set("parler parle"),
    naming_words=word_set(
        "appelle appellent appeler appelé appelée nomme définit définition notion concept"
    ),
    naming_bridges=_ARTICLES | word_set("de d ça cela"),
    clause_openers=_ARTICLES | word_set("donc alors"),
    copulas=word_set("est sont"),
    definition_openers=_ARTICLES | word_set("simplement défini définie"),
    defining_verbs=word_set("désigne signifie"),
    what=word_set("qu que quoi"),
    before_asked=_ARTICLES,
)


class French(Romance):
    """The function words, question words and word endings of French."""

    code = "fr"
    grammar = _GRAMMAR
    query_rules = QueryRules.of(
        articles="le la les l un une",
        asking="qu que quoi comment pourquoi quand quel quelle explique définition signifie",
        leading="""est ce c sont veut dire on de d du des à sert calculer calcule fonctionne
            différence entre""",
        trailing="c est ce veut dire",
        endings="s: x: aux:al e: es:",
    )
    signposts = (
        r"(?i)(?:prochaine?|derni[eè]re?) (?:fois|séance|cours)|semaine (?:prochaine|dernière)"
        r"|plus tard|reviendr"
    )
    variants = {"œ": "oe", "æ": "ae"}  # noqa: RUF012
    plurals = [("aux", "ail"), ("aux", "al"), ("(?:s|(?<=eu|ou)x|(?<=[ey]au)x)", "")]  # noqa: RUF012
    infinitive = r"(?:er|ir|re)$"
    participle = r"(?:é|i|u|it|is|int|ert|ant)e?s?$"
    adjective = r"..(?:ique|[ai]ble|aire|al|el|if|eux|ant|ent(?<!ment))$"
    adverb = r"..ment$"
