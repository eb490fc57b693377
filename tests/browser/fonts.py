"""The fonts of an Android phone, in place of whichever the machine has.

Only browsers on Linux look for fonts through fontconfig. Elsewhere they keep the system's own.
"""

from xml.sax.saxutils import escape

import fontpkg_noto_serif
import fontpkg_roboto

CONFIGURATION = """<fontconfig>
  <dir>{sans}</dir>
  <dir>{serif}</dir>
  <cachedir>{cache}</cachedir>
  <alias binding="same"><family>serif</family><prefer><family>Noto Serif</family></prefer></alias>
  <match><edit name="family" mode="append_last"><string>Roboto</string></edit></match>
</fontconfig>"""


def configure_fonts(folder):
    """Writes the file for FONTCONFIG_FILE to name, and gives its path."""
    places = {"sans": fontpkg_roboto.ROOT, "serif": fontpkg_noto_serif.ROOT, "cache": folder}
    text = CONFIGURATION.format_map({name: escape(str(path)) for name, path in places.items()})
    (file := folder / "fonts.conf").write_text(text, encoding="utf-8")
    return file
