"""A workbook laid out as Excel saves one, which is not how openpyxl does.

Texts are shared, and may be in runs; numbers have 17 digits; a formula keeps its last value; and
formatted cells run on past the table.
"""

import io
import zipfile

MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
PACKAGE = "http://schemas.openxmlformats.org/package/2006"
TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"


def _cell(place, value, texts):
    if not isinstance(value, str):
        return f'<c r="{place}"><f>{value}*1</f><v>{value:.17g}</v></c>'
    texts.append(f"<si><r><rPr><b/></rPr><t>{value[:1]}</t></r><r><t>{value[1:]}</t></r></si>")
    return f'<c r="{place}" t="s"><v>{len(texts) - 1}</v></c>'


def _sheet(rows, texts):
    written = ""
    for number, row in enumerate([*rows, [], []], start=1):
        cells = (_cell(f"{'ABCDEFG'[at]}{number}", it, texts) for at, it in enumerate(row))
        written += f'<row r="{number}" spans="1:8">{"".join(cells)}<c r="H{number}" s="0"/></row>'
    extent = f'<dimension ref="A1:H{len(rows) + 2}"/>'
    return f"<worksheet {MAIN}>{extent}<sheetData>{written}</sheetData></worksheet>"


def _relationships(*links):
    each = (
        f'<Relationship Id="rId{number}" Type="{OFFICE}/{kind}" Target="{target}"/>'
        for number, (kind, target) in enumerate(links, start=1)
    )
    return f'<Relationships xmlns="{PACKAGE}/relationships">{"".join(each)}</Relationships>'


def as_excel_saves(**sheets):
    texts, numbers = [], range(1, len(sheets) + 1)
    links = [("worksheet", f"worksheets/sheet{n}.xml") for n in numbers]
    parts = {
        f"xl/{at}": _sheet(sheets[name], texts) for name, (_, at) in zip(sheets, links, strict=True)
    }
    links.append(("sharedStrings", "sharedStrings.xml"))
    listed = (f'<sheet name="{it}" sheetId="{n}" r:id="rId{n}"/>' for n, it in enumerate(sheets, 1))
    types = (
        f'<Override PartName="/xl/{target}" ContentType="{TYPE}.{kind}+xml"/>'
        for kind, target in [("sheet.main", "workbook.xml"), *links]
    )
    parts |= {
        "[Content_Types].xml": f'<Types xmlns="{PACKAGE}/content-types">{"".join(types)}</Types>',
        "_rels/.rels": _relationships(("officeDocument", "xl/workbook.xml")),
        "xl/_rels/workbook.xml.rels": _relationships(*links),
        "xl/workbook.xml": (
            f'<workbook {MAIN} xmlns:r="{OFFICE}"><sheets>{"".join(listed)}</sheets></workbook>'
        ),
        "xl/sharedStrings.xml": f"<sst {MAIN}>{''.join(texts)}</sst>",
    }
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, xml in parts.items():
            archive.writestr(name, f'<?xml version="1.0" encoding="UTF-8"?>\r\n{xml}')
    return file.getvalue()
