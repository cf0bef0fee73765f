"""Spanish."""

from lecturesearch.languages.grammar import Grammar, word_set
from lecturesearch.languages.romance import Romance
from lecturesearch.text.lexicon import QueryRules

_ARTICLES = word_set("el la los las un una unos unas")
_DETERMINERS = _ARTICLES | word_set(
    """este esta estos estas ese esa esos esas cada su sus nuestro nuestra nuestros nuestras mi mis
    tu tus del al algún alguna ningún ninguna"""
)
_PREPOSITIONS = word_set("de a en con por para entre sobre sin como")
_STOP_WORDS = (
    _DETERMINERS
    | _PREPOSITIONS
    | word_set(
        """y e o u pero si entonces que quien cuando donde porque no más muy ya pues bueno yo ella
        nosotros vosotros ustedes ellos ellas me te se nos os le les lo esto eso aquí ahí ahora todo
        también es son era ser está están estar hay ha han he hemos va vamos voy tiene puede"""
    )
)
_GRAMMAR = Grammar(
    stop_words=_STOP_WORDS,
    empty_words=_STOP_WORDS
    | word_set(
        """ni aunque sino mientras desde hasta hacia contra según durante tras antes después luego
        dentro fuera allí así bien vale eh claro además incluso solo casi siempre nunca todavía aún
        hoy mañana ayer tan tanto poco pocos mucho mucha muchos muchas menos bastante algo nada
        alguien nadie toda todos todas otro otra otros otras mismo misma algunos algunas varios
        varias cual cuales cualquier aquel usted gracias hola favor sea fue será sería estamos
        había tienen tenemos tener tengo pueden podemos hace hacen hacer decir dice digo ver vemos
        veis van quiero uno dos tres cuatro cinco diez cien próximo próxima último última siguiente
        cosa cosas vez veces gente tipo tipos manera verdad"""
    ),
    classroom_words=word_set(
        """clase curso capítulo sección diapositiva vídeo tarea examen parcial libro semestre semana
        estudiante alumno profesor pregunta respuesta ejemplo ejercicio problema idea caso hecho
        razón punto parte sentido imagen pizarra minuto momento persona historia tema palabra día
        concepto práctica cuenta final lado"""
    ),
    personal_words=word_set("yo me mi te os ustedes era"),
    articles=_ARTICLES,
    determiners=_DETERMINERS,
    noun_markers=_DETERMINERS,
    prepositions=_PREPOSITIONS,
    links=word_set("de del en la"),
    before_topics=word_set("sobre"),
    naming_words=word_set(
        """llama llaman llamamos llamado llamada llamar denomina denominado conoce conocido
        define definición concepto"""
    ),
    naming_bridges=_ARTICLES | word_set("de como"),
    clause_openers=_ARTICLES | word_set("entonces pues"),
    copulas=word_set("es son"),
    definition_openers=_ARTICLES | word_set("simplemente aquel"),
    defining_verbs=word_set("significa consiste"),
    what=word_set("qué"),
    before_asked=_ARTICLES | word_set("es son"),
)


class Spanish(Romance):
    """The function words, question words and word endings of Spanish."""

    code = "es"
    grammar = _GRAMMAR
    query_rules = QueryRules.of(
        articles="el la los las un una",
        asking="qué cómo cuándo dónde cuál quién explica definición significado",
        leading="es son por para se de del significa sirve funciona calcula diferencia entre",
        trailing="es son",
        endings="s: es: ces:z a:o as:o",
    )
    signposts = (
        r"(?i)(?:próxim|últim)[oa] (?:día|clase|semana)|semana (?:que viene|pasada)"
        r"|clase (?:pasada|anterior)|más adelante"
    )
    plurals = [("ces", "z"), ("(?<=[^aeiou])es", ""), ("(?<=[aeoé])s", "")]  # noqa: RUF012
    infinitive = r"[aeií]r$"
    participle = r"(?:[aií]d|ert|uest|ech)[oa]s?$"
    adjective = r"..(?:ic[oa]|[ai]ble|al|ar|iv[oa]|os[oa]|ari[oa]|[ae]nte)$"
    adverb = r"..mente$"
