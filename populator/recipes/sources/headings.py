"""The words that head the sections of a recipe."""

import re

_SECTIONS = {
    "INGREDIENTS": r"""
          (?:(?:the|recipe|main|list\ of)\ )? ingredients? (?:\ (?:list|needed|checklist|for\ .{1,50}))?
        | (?:what\ )? you (?:.ll|\ will)? \ need | shopping\ list
        | zutaten (?:\ für\ .{1,30})? | ingr[eé]di[eë]nt(?:s|es|i|en) | ingredienser""",
    "STEPS": r"""
          (?:(?:the|recipe|cooking|baking)\ )?
          (?:directions?|instructions?|method|steps|preparation|procedure)
          (?:\ (?:method|steps|instructions))?
        | how\ to\ (?:make|cook|prepare|do)\b .{0,50} | what\ to\ do | make\ it | step\ by\ step
        | zubereitung | préparation | preparación | preparazione | bereiding(?:swijze)? | instrucciones""",
    "BREAK": r"""
          (?:(?:recipe|cook.?s|chef.?s|top|special|kitchen)\ )?
          (?:notes?|tips?|equipment|tools|utensils|variations?|video|tags|categories|storage)
          (?:\ (?:and|&)\ \w+)?
        | nutrition(?:al)? (?:\ \w+){0,3}
        | (?:\d+\ )? (?:comments?|reviews?|responses?|replies) (?:\ (?:to|on)\ .*)?
        | (?:related|similar|more|other|popular|recent)\ (?:\w+\ )? (?:recipes|posts)
        | share (?:\ this.*)? | leave\ a\ (?:reply|comment|review).* | you\ (?:may|might)\ also.*
        | (?:love|thanks|cheers|best(?:\ wishes)?|(?:\w+\ )?regards) (?=,)""",
}
_ANY_SECTION = "|".join(f"(?P<{name}>{words})" for name, words in _SECTIONS.items())

SECTION = re.compile(rf"(?ix) \W*+ (?:{_ANY_SECTION}) \ ? (?:\(.*\))? \W*")
"""Its last group names the section."""
RULE = re.compile(r"(?:[-=_*~#—] ?){3,}|MMMMM.*")
COMPONENT = re.compile(
    r"""(?ix) (?:for\ the|to\ make|for(?=\ \w+$))\ [^,\d]{1,40} | to\ (?:serve|finish|garnish|assemble)
    | (?:the\ )? (?:sauce|dressing|toppings?|filling|crust|dough|glaze|frosting|icing|marinade|garnish(?:es)?
       |batter|base|cake|sponge|ganache|buttercream|streusel|assembly|optional|(?:\w+\ ){1,2}ingredients)"""
)
NUMBERED_DISH = re.compile(
    r"(?!1 |One )\w+[ -](?:(?:Ingredient|Layer|Hour)\b.*"
    r"|.* (?:Soup|Salad|Dip|Stew|Chili|Curry|Cake|Pie|Pizza))"
)
"""A title such as "3 Onion Soup"."""
