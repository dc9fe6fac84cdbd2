"""The features of an edge from dependent `d` to head `h`. pairs.py and context.py make the columns."""

from populator.learning.features import Templates


def _joined(**templates: str) -> Templates:
    """Join each template to the column that it is listed under.

    An edge's `kind` is its two types and its direction; `family` and `head_kind` are coarser.
    """
    joined = (f"{column}+{template}" for column, text in templates.items() for template in text.split())
    return Templates(" ".join([*templates, *joined]))


DRAFT = _joined(
    kind="""
    distance width gap verbs+sentences like_head+sentences like_head+like_node pauses+verbs clause+like_head
    d.word d.word+verbs h.word h.word+verbs d.word+h.word d.class+h.class d.class+h.noun likeness+repeats
    mentions+h.seen+repeats mentions+verbs h.left+h.seen h.link+verbs d.link+like_head d.left+like_head
    d.right+distance h.right+like_head d.word_right+h.word_right d.word_right+like_head d.word_left+distance
    h.noun+h.seen+verbs d.verbs_left+verbs h.opener+h.leads+verbs h.food_link+h.tool_link+verbs
    h.word+h.food_link d.closes+h.leads+verbs d.next_verb+verbs d.class+verbs h.class+verbs h.until+h.right
    d.until+clause d.type_right+distance h.verb_class+h.link+h.seen d.ending+h.ending+distance
    h.until+verbs+h.seen d.next_opener+d.next_tool+verbs d.next_class+d.next_food+verbs vessels+verbs
""",
    family="""
    distance gap verbs+sentences likeness+repeats mentions+h.seen+repeats h.link+verbs d.link+clause
    h.word+verbs h.noun+h.seen+verbs h.until+verbs+h.seen h.left+h.seen
""",
    head_kind="h.word h.left+h.right h.text+h.seen likeness gap",
)

PAIR = _joined(
    kind="""
    d.text h.text d.text+h.word d.word+h.class d.class+h.word d.word+gap h.word+gap d.class+gap h.class+gap
    d.link+h.word d.link+h.class d.link+d.word d.link+d.noun+h.class d.link+h.link+sentences d.link+clause
    d.left+d.right d.left2+d.left d.right+d.right2 h.left+h.right h.left2+h.left h.right+h.right2
    h.word+h.right d.word+d.right h.word+h.left d.word+d.left d.word_right+d.word_right2 d.word_right+h.word
    d.word_right+pauses+verbs h.word_right+h.word_right2 d.end+h.end d.last+distance d.first+h.first
    d.type_left+d.type_right+distance h.type_left+h.type_right+distance foods+tools+verbs
    h.verb+h.link h.verb+h.word d.word+h.verb d.class+h.verb_class+h.link d.verb+h.word
    h.word+h.later_link h.class+h.food_link+h.later_link h.class+h.old_link+verbs h.word+h.tool_link
    h.tool_link+h.tool_seen+verbs h.food_seen+h.food_noun+verbs h.class+h.food_seen+h.tool_seen
    d.tool_word+h.word d.tool_word+h.tool_word d.food_noun+h.word d.food_link+d.tool_link+d.class
    d.seen+d.again+likeness h.seen+h.left+h.noun likeness+sentences likeness+h.left d.opener+h.opener
    h.last_verb+h.word d.ending+d.left+verbs h.ending+h.left+verbs d.until+h.until+sentences
    d.leads+clause+d.link h.verbs_left+d.verbs_left heats+vessels+h.noun d.class+d.tool_word+h.word
    h.class+h.food_link+h.food_seen+h.tool_link+h.tool_seen d.next_class+d.next_food+d.next_tool+verbs
    d.class+h.class+h.food_link+h.later_link
    d.field+h.class h.field+h.seen d.category_right+distance d.category_left+d.category_right+clause
"""
)

CONTEXT = _joined(
    kind="""
    share share+best chosen+d.target chosen+d.target+from_target d.reach+from_target above above+joins
    above+share joins+h.seen joins+h.until h.target+h.side h.target_word+h.side h.target+joins
    rival_actions+chosen rival_actions+share rival_actions+h.word rival_actions+rival_foods+rival_tools
    rival_actions+verbs rivals_beyond+rival_actions+h.link rivals_beyond+joins fed_clause+h.link+h.seen
    rival_foods+h.class+d.link rival_tools+h.class+d.link holds+h.seen holds+carried holds+last_holder+carried
    holds+joins holds+share holds+rival_actions+carried holds+h.until+joins holds+h.noun+d.foods
    clause_holds+verbs clause_holds+carried+h.food_seen carried+share carried+rival_actions+h.word
    carried+h.noun+h.seen d.foods+d.tools d.foods+h.word d.foods+h.class+verbs d.foods+h.foods
    d.children+distance h.children+chosen d.children+h.children d.marker+h.marker d.marker+like_head
    d.marker+h.word d.marker+h.target crossed crossed+share d.contents+h.text d.contents+h.word named
    named+carried favourite+share favourite+holds+carried holds+h.until+verbs holds_own+holds+carried
    holds_own+d.foods+h.noun target_verb+h.until+joins holds+carried+h.left+h.seen holds+h.noun+h.link
    d.foods+d.tools+h.class+h.food_link
""",
    family="""
    share above+joins holds+carried holds+h.seen rival_actions+share holds+last_holder+carried h.word+d.link
""",
    share="best holds above",
)
