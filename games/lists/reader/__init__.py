"""Army lists as players write them.

docs/army-lists.md states the grammar, and `words` holds its words. A table is first copied out as
lines (`columns`). A line becomes `tokens`, the tokens one of the `phrases` for each unit, and a
phrase its `units`, with their `classes` and `figures`. `lines` follows the title, `commands` and
totals down the page. In a list for other rules, a phrase keeps its `own_terms` and `own_figures`.
"""

from games.lists.reader.columns import file_as_text, table_as_text
from games.lists.reader.lines import read_list
from games.lists.reader.reading import Line, Reading, Status

__all__ = ["Line", "Reading", "Status", "file_as_text", "read_list", "table_as_text"]
