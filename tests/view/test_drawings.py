"""A project's pictures are drawn rightly, or a problem names what is not."""

import base64
import struct
import zlib

import numpy as np
import pytest

from ofrenda.diagnostics import OfrendaError
from ofrenda.platforms.qt.render import svg_to_png
from ofrenda.scene.images import image_size
from ofrenda.scene.limits import LARGEST_IMAGE
from ofrenda.scene.project import Project
from ofrenda.scene.storage import Overlay
from ofrenda.theme.pictures import project_image
from ofrenda_editor.analysis.checks import file_problems
from tests.support import SCENE, node_text, project_of, world_text


def svg(body, prolog=""):
    names = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f'{prolog}<svg {names} viewBox="0 0 32 32">\n{body}</svg>'.encode()


def deep_png(width, height):
    """Red, with 16 bits a channel."""

    def chunk(kind, data):
        return len(data).to_bytes(4) + kind + data + zlib.crc32(kind + data).to_bytes(4)

    packer, row = zlib.compressobj(1), b"\0" + b"\xff\xff\0\0\0\0\xff\xff" * width
    rows = b"".join(packer.compress(row) for _ in range(height)) + packer.flush()
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 16, 6, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", rows) + chunk(b"IEND", b"")


def embed(data):
    return f'href="data:image/png;base64,{base64.b64encode(data).decode()}"'


def with_files(files, scene="", **tables):
    return Project(Overlay(project_of(scene, **tables).files, files))


def pixels(drawing):
    image = project_image("a.svg", with_files({"a.svg": drawing}))
    return np.frombuffer(image.pixels(), np.uint8).reshape(32, 32, 4).astype(int)


def half(attributes='fill="red"'):
    return f'<rect width="16" height="32" {attributes}/>'


def whole(attributes=""):
    return f'<rect width="32" height="32" fill="red" {attributes}/>'


def warnings_of(drawing):
    project = with_files({"a.svg": drawing}, world_text("..", START + node_text("a", "ImageLayer", image="a.svg")))
    return file_problems(project, SCENE)


START = node_text("start", "PlayerStart", position=[16, 16])
CLIP, CLIPPED = f'<clipPath id="c">{half()}</clipPath>', 'clip-path="url(#c)"'
STOPS = '<stop offset=".5" stop-color="red"/><stop offset=".5" stop-color="rgba(255,0,0,0)"/>'
PAINTED = '<rect width="32" height="32" fill="url(#p)"/>'
RED_LEFT_HALF = {
    "clip path": CLIP + whole(CLIPPED),
    "Figma's clip": f"<g {CLIPPED}>{whole()}</g><defs>{CLIP}</defs>",
    "Illustrator's clip": "<style>.a{clip-path:url(#c)}.b{fill:none}</style><defs>"
    + half('id="r" class="b"')
    + '</defs><clipPath id="c"><use xlink:href="#r"/></clipPath>'
    + whole('class="a"'),
    "clip with a hole": '<clipPath id="c"><path clip-rule="evenodd" d="M0 0H32V32H0zM16 0H32V32H16z"/></clipPath>'
    + whole(CLIPPED),
    "use": f"{CLIP}<defs><g id='r'>{whole()}</g></defs><use href='#r' x='-8' transform='translate(8)' {CLIPPED}/>",
    "Figma's mask": f'<mask id="m" style="mask-type:alpha">{half()}</mask>' + whole('mask="url(#m)"'),
    "rgba": half('fill="rgba(255,0,0,1)"'),
    "hsl": half('style="fill:hsl(0,100%,50%)"'),
    "eight digits": half('fill="#ff0000ff"'),
    "wide gamut": half('style="fill:red;fill:color(display-p3 1 0 0)"'),
    "fallback paint": half('fill="url(#gone) red"'),
    "nested svg": f'<svg width="16" height="32">{whole()}</svg>',
    "nested viewBox": f'<svg width="50%" viewBox="0 0 1 2">{whole()}</svg>',
    "percentages": '<rect width="50%" height="100%" fill="red"/>',
    "units": '<rect width="1pc" height="2em" fill="red"/>',
    "late style": half("") + "<style>rect:first-child{fill:red !important}</style>",
    "symbol": f'<symbol id="s" viewBox="0 0 1 2">{whole()}</symbol><use href="#s" width="16" height="32"/>',
    "gradient's template": f'<linearGradient id="t" gradientUnits="userSpaceOnUse">{STOPS}</linearGradient>'
    f'<linearGradient id="p" href="#t"/>{PAINTED}',
    "pattern": f'<pattern id="t" width="1" height="1">{half()}</pattern><pattern id="p" href="#t"/>{PAINTED}',
    "image's shape": f'<image width="32" height="32" preserveAspectRatio="xMinYMin" {embed(deep_png(1, 2))}/>',
    "transform's origin": half('fill="red" x="16" transform="rotate(180)" transform-origin="center"'),
    "unused filter": f'<filter id="f"><feTurbulence/></filter>{half()}',
}


@pytest.mark.parametrize("body", RED_LEFT_HALF.values(), ids=RED_LEFT_HALF)
def test_a_feature_is_drawn_as_the_plain_shape_that_it_amounts_to(qapp, body):
    assert abs(pixels(svg(body)) - pixels(svg(half()))).max() < 16
    assert warnings_of(svg(body)) == []


SQUARE = '<rect x="8" y="8" width="16" height="16" {}/>'
FILL, STROKE = 'fill="red"', 'stroke="blue" stroke-width="8"'
LINE = '<{tag} x="2" y="{y}">H</{tag}>'


@pytest.mark.parametrize(
    ("body", "plain"),
    [
        ('<g fill="#ff000080">' + half('fill-opacity="50%"') + "</g>", half('fill="red" fill-opacity=".25"')),
        (f'<g fill="#0000ff80">{half()}</g>', half()),
        (
            SQUARE.format(f'{FILL} {STROKE} paint-order="stroke"'),
            SQUARE.format(f'fill="none" {STROKE}') + SQUARE.format(FILL),
        ),
        (
            f"<text>{LINE.format(tag='tspan', y=14)}{LINE.format(tag='tspan', y=30)}</text>",
            LINE.format(tag="text", y=14) + LINE.format(tag="text", y=30),
        ),
    ],
    ids=["alpha and opacity", "alpha is not inherited", "paint order", "lines of text"],
)
def test_paint_and_text_are_drawn_as_their_plain_forms(qapp, body, plain):
    assert abs(pixels(svg(body)) - pixels(svg(plain))).max() < 3


def test_illustrators_doctype_and_entities_are_drawn(qapp):
    doctype = '<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd" [<!ENTITY x "urn:x"><!ENTITY st "fill:red">]>'
    own = '<foreignObject requiredExtensions="&x;"/>'
    drawing = svg(f"""<switch>{own}<g xmlns:i="&x;" i:extraneous="self">{half('style="&st;"')}</g></switch>""", doctype)
    assert (pixels(drawing) == pixels(svg(half()))).all()
    assert warnings_of(drawing) == []


def test_an_export_draws_what_the_editor_does(qapp):
    assert svg_to_png(svg(RED_LEFT_HALF["hsl"]), 32, 32) == svg_to_png(svg(half()), 32, 32)


UNDRAWABLE = {
    "<feDropShadow>": '<filter id="f"><feDropShadow/></filter>' + half('filter="url(#f)"'),
    'mix-blend-mode="multiply"': half('style="mix-blend-mode:multiply"'),
    'filter="blur(2px)"': half('style="filter:blur(2px)"'),
    'fill="oklch(0.6 0.2 30)"': half('fill="oklch(0.6 0.2 30)"'),
    'clip-path="circle(40%)"': half('clip-path="circle(40%)"'),
    'patternContentUnits="objectBoundingBox"': f'<pattern id="p" patternContentUnits="objectBoundingBox"/>{PAINTED}',
    "<textPath>": '<path id="p" d="M0 9H32"/><text><textPath href="#p">A</textPath></text>',
    'letter-spacing="2"': '<text letter-spacing="2">AB</text>',
    "<foreignObject>": "<foreignObject/>",
    "<animate>": '<g><animate attributeName="opacity"/></g>',
    "<image>": f"<image {embed(svg(half()))}/>",
    "#id → #id": '<g id="a"><use href="#a"/></g>',
}


@pytest.mark.parametrize("feature", UNDRAWABLE)
def test_what_cannot_be_drawn_is_a_warning_with_its_file_and_line(feature):
    [problem] = warnings_of(svg(UNDRAWABLE[feature]))
    assert problem.severity == "warning"
    assert f"a.svg:2: `{feature}` cannot be drawn" in problem.message


def test_nesting_at_which_qt_gives_up_is_a_warning():
    assert warnings_of(svg("<g>" * 30 + half() + "</g>" * 30)) == []
    assert "<g><g>… ×33" in warnings_of(svg("<g>" * 31 + half() + "</g>" * 31))[0].message


def test_tilesets_and_themes_warn_too():
    files = {
        "a.svg": svg("<foreignObject/>"),
        "b.svg": svg("<flowRoot/>"),
        "t.tileset.toml": b'format = 1\nimage = "a.svg"\nsize = [1, 1]\n[tiles.2]\nimage = "b.svg"\n',
    }
    scene = world_text("..", "tilesets = ['t.tileset.toml']\n" + START)
    project = with_files(files, scene, theme="[a]\nreplaces = 'pieces/r'\nfile = '../a.svg'")
    problems = [*file_problems(project, SCENE), *project.table_problems()]
    assert [(p.severity, p.message.split("`")[1]) for p in problems] == [
        ("warning", feature) for feature in ("<foreignObject>", "<flowRoot>", "<foreignObject>")
    ]


def reusing(tag, reference):
    levels = (f'<{tag} id="g{n + 1}">{reference.format(n) * 4}</{tag}>' for n in range(20))
    return svg(f'<defs><{tag} id="g0"/>{"".join(levels)}</defs>{reference.format(20)}')


REFUSED = {
    "uses": (reusing("g", '<use href="#g{}"/>'), "limit of 250,000"),
    "patterns": (reusing("pattern", '<rect fill="url(#g{})"/>'), "limit of 250,000"),
    "masks in styles": (reusing("mask", '<rect style="mask:url(#g{})"/>'), "limit of 250,000"),
    "depth": (svg("<g>" * 5000 + "</g>" * 5000), "limit of 128"),
    "chain": (svg("".join(f'<use id="u{n}" href="#u{n + 1}"/>' for n in range(2000))), "limit of 128"),
    "styles": (svg(f"<style>{'g g{fill:red}' * 600}</style>{'<g/>' * 2000}"), "1,000,000 rules"),
    "laughs": (svg("&b;", '<!DOCTYPE svg [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]>'), "hold other entities"),
    "long entity": (svg("&a;" * 9000, f'<!DOCTYPE svg [<!ENTITY a "{"a" * 9000}">]>'), "limit of 32 MB"),
    "external entity": (svg("&a;", '<!DOCTYPE svg [<!ENTITY a SYSTEM "project.toml">]>'), "names another file"),
}


@pytest.mark.parametrize(("drawing", "cause"), REFUSED.values(), ids=REFUSED)
def test_a_drawing_past_a_limit_is_refused_by_its_name(drawing, cause):
    with pytest.raises(OfrendaError, match=cause):
        image_size("a.svg", with_files({"a.svg": drawing}))


def test_a_large_png_with_16_bits_a_channel_is_drawn_alone_and_in_a_drawing(qapp):
    data = deep_png(LARGEST_IMAGE, LARGEST_IMAGE // 2 + 64)  # just past what Qt allows by default
    drawing = svg(f'<image width="32" height="32" {embed(data)}/>')
    project = with_files({"a.png": data, "a.svg": drawing})
    assert [project_image(name, project).cropped(9, 9, 1, 1).pixels()[0, 0] for name in ("a.png", "a.svg")] == [
        0xFFFF0000
    ] * 2
