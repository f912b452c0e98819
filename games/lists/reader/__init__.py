"""Army lists as players write them.

A table is first copied out as lines (`columns`). A line becomes tokens (`tokens`, by the
`vocabulary`), the tokens one phrase for each unit (`phrases`), and a phrase its units (`entries`,
`figures`). `lines` follows the title, commands and totals down the page.
"""

from games.lists.reader.columns import file_as_text, table_as_text
from games.lists.reader.lines import read_list
from games.lists.reader.reading import Line, Reading, Status

__all__ = ["Line", "Reading", "Status", "file_as_text", "read_list", "table_as_text"]
