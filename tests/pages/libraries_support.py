"""Python that loads two libraries, one compiled, in a page and puts them to work."""

WORK = """
import io, zipfile
from tapis.web.features import load_library

for name in ("python_calamine", "segno", "segno"):
    await load_library(name)
import python_calamine, segno

file = io.BytesIO()
with zipfile.ZipFile(file, "w") as book:
    book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
    book.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
    book.writestr("content.xml", '''<table:table table:name="A"><table:table-row>
      <table:table-cell office:value-type="date" office:date-value="1789-07-14"/>
      <table:table-cell office:value-type="float" office:value="56"/>
    </table:table-row></table:table>'''.replace("\\n", "").replace("  ", ""))
file.seek(0)
(row,) = python_calamine.load_workbook(file).get_sheet_by_index(0).to_python()
codes = [segno.make(text, mask=1, micro=False) for text in ("https://a.example/#é", "字")]
assert all(code.svg_inline().startswith("<svg") and code.png_data_uri() for code in codes)
" ".join(map(str, row))
"""
RESULT = "1789-07-14 56.0"


def run_python(page, code):
    return page.evaluate("async code => (await tapis.pyodide).runPythonAsync(code)", code)
