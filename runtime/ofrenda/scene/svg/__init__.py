"""Reading a project's SVG, and rewriting it in the part of SVG that Qt draws rightly. Nothing here uses Qt."""
