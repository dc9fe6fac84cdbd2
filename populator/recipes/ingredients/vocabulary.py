"""The words that the grammar of ingredient lines tells apart. Units are in `units.py`."""

BULLETS = "•·▢□☐◦▪■●○‣⁃✓✔"

COOKING_VERBS = frozenset(
    """add allow arrange assemble bake baste beat blanch blend blitz boil braise bring broil brush check
    chill chop coat combine cook cool cover cut deglaze dice discard dissolve divide drain dredge drizzle
    enjoy fill flip fold freeze fry garnish grate grease grill heat knead lay leave let line lower make
    marinate mash melt mince mix muddle peel place poach pour preheat prepare press put reduce refrigerate
    reheat remove repeat return rinse roast roll rub saute sauté scatter scoop scrape sear season serve set
    shake sift simmer slice soak spoon spread sprinkle stir store strain sweat take taste thaw top toss
    transfer trim turn use wash whip whisk wrap""".split()
)

PRODUCTS = r"""
      (?:diced|crushed|peeled)\ tomatoes | crushed\ (?:pineapple|red\ pepper|chill?ies|ice)
    | shredded\ (?:coconut|wheat|suet) | mashed\ potato(?:es)? | blanched\ almonds | toasted\ sesame\ oil
    | lump\ crab\w* | fill?et\ mignon | whole\ cloves?(?!s?\ (?:of\ )?garlic) | tea\ bags? | stem\ ginger
    | slab\ bacon | leaf\ (?:lettuce|spinach) | part\ skim | breast\ half | chunk\ (?:light|white|tuna)
    | (?:strip|cube|fillet|rib)\ (?:steaks?|loin|eyes?|roast|chops?) | ready\ to\ \w+
"""
"""A pattern for foods that are sold under a name which holds a unit or a preparation."""

WORD_CLASSES = {
    "ARTICLE": "a an",
    "THE": "the",
    "ABOUT": """about approx approximately around between ~ ca circa up-to at-least optional additional
        another garnish""",
    "VAGUE": "few several some couple little bit touch plenty lots enough more less so",
    "TO": "to",
    "OR": "or",
    "AND": "and & and/or",
    "PLUS": "plus +",
    "MINUS": "minus",
    "FROM": "from",
    "TO_TASTE": "to-taste",
    "TEMPERATURE": "room-temperature room-temp at-room-temperature",
    "CHOSEN": "your-favorite your-favourite",
    "OF": "of",
    "EACH": "each ea",
    "TIMES": "x × *",
    "DASH": "- – — − ‐ ‑ --",
    "SLASH": "/ | =",
    "COMMA": ", ;",
    "COLON": ":",
    "STOP": ". ? …",
    "PART": "juice zest zests rind rinds peel",
    "SIZE": """large lg lge lrg medium med md small sm big jumbo miniature tiny extra-large x-large xl
        medium-large medium-small smallish largish size sized""",
    "FILL": "heaped heaping level leveled rounded scant generous packed healthy hefty",
    "SHAPE": "thin thick good long wide fat plump full whole",
    "ADVERB": """finely coarsely roughly thinly thickly freshly lightly loosely firmly tightly fully very
        well diagonally slightly gently evenly barely partially preferably""",
    # Before the name, these say what the cook does. Others, such as "smoked", say what to buy.
    "DONE": """beaten blanched boiled boned broken chilled chopped cleaned cooked cooled cored crumbled
        cubed cut deseeded deveined diced drained grated halved hard-boiled hard-cooked heated hulled
        juiced julienned mashed melted minced peeled picked poached pureed puréed quartered rinsed
        scrubbed seeded shaved shelled shredded shucked sieved sifted skinned sliced slivered snipped
        softened squeezed steamed stemmed strained thawed toasted torn trimmed uncooked unpeeled unsifted
        warmed washed zested cracked crushed lukewarm milled""",
    "GROUND": "ground",
    "FRESH": "fresh",
    "QUALITY": """boneless skinless bone-in skin-on skin-off ripe firm lean raw dried dry frozen canned
        organic unsalted salted unsweetened sweetened plain natural cold warm hot soft hard light dark red
        green yellow white black sweet mild fine coarse crusty stale day-old unbleached low-fat nonfat
        fat-free low-sodium reduced-sodium free-range good-quality high-quality seedless pitted roasted
        smoked crisp tart young tender creamy smooth chunky clean neutral flaky heavy pure rich strong
        meaty homemade store-bought fruity spicy juicy waxy floury starchy nutty chewy crunchy rustic
        extra""",
    "REMARK": """for as if such like to-serve divided either weighing both including according depending
        when see plus-more e.g. i.e. use using you your i we is are will until""",
    "WITH": "with without in into on at",
}
"""A hyphen also stands for a space."""
