"""The play screen and the big screen as typed views, which their templates only lay out."""
