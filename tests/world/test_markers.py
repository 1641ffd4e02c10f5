import pytest

from ofrenda.kinds.world.nodes.marker import Marker

TRIANGLE = ((0.0, 0.0), (32.0, 0.0), (0.0, 32.0))


@pytest.mark.parametrize(
    ("shape", "points"), [("rectangle", ()), ("ellipse", ()), ("polygon", TRIANGLE), ("polyline", TRIANGLE)]
)
def test_a_marker_that_has_points_is_outlined_in_the_shape_that_it_blocks(shape, points):
    outline = Marker.create(shape=shape, points=TRIANGLE, size=(64.0, 32.0)).gizmo(None).outline
    assert (outline.shape, outline.points) == (shape, points)
