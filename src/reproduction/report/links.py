"""Turn the numbers of tables and figures in a sentence into links. No verdict rests on this."""

import re
from collections.abc import Container

from markupsafe import Markup, escape

_NUMBER = r"\d+\.\d+"
_MENTION = re.compile(rf"\b(Table|Figure)s? {_NUMBER}(?:(?:, | and | to | or |–){_NUMBER})*")


def linked(text: str, names: Container[str]) -> Markup:
    """`text`, escaped, with a link on each mention of an item among `names`."""

    def link_all(mention: re.Match[str]) -> str:
        def link(number: re.Match[str]) -> str:
            name = f"{mention[1].lower()}_{number[1].replace('.', '_')}"
            return f'<a href="#{name}">{number[0]}</a>' if name in names else number[0]

        return re.sub(rf"(?:{mention[1]}s? )?({_NUMBER})", link, mention[0])

    return Markup(_MENTION.sub(link_all, str(escape(text))))
