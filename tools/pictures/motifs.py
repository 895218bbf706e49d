"""Memory's motifs. Their names are in py/tapis/memory/themes.py, in the same order."""

from PIL import Image

from tools.pictures.palette import CREAM
from tools.pictures.raster import centre, render, scale, trim

SIDE = 360
FILL = 0.78
MAGENTA, PURPLE = b'fill="#FF00FF"', b'fill="#9b45c4"'  # the grapes are drawn in pure magenta

CLASSIC = (
    "food/fruit/apple",
    "food/fruit/banana",
    "food/fruit/grapes_simple",
    "food/fruit/pineapple",
    "food/fruit/cherries",
    "food/fruit/green_pear_01",
    "food/fruit/watermelon_simple",
    "food/fruit/lemon",
    "food/fruit/strawberry_simple",
    "food/fruit/orange_simple",
    "food/desserts/cone_alt_2",
    "food/desserts/birthday_cake",
    "plants/mushroom",
    "food/meats_and_eggs/hamburger_ganson",
    "food/desserts/candy_02",
    "food/beverages/teapot_ganson",
    "plants/flowers/flower_01",
    "recreation/toys/simple_teddy_bear_with__01",
    "transportation/vehicles/rocket",
    "tools/umbrella",
    "recreation/sports/soccer_ball_ganson",
    "transportation/vehicles/car",
    "recreation/holiday/gift03",
    "buildings/homes/home0",
    "education/crayon",
    "people/clothing/hats/blue_fedora",
    "transportation/anchor",
    "recreation/toys/rubber_duck1_ganson",
    "tools/lock",
    "recreation/party/baloon1_03",
    "food/fruit/tree_whit_fruits_01",
    "education/paint",
)

ANIMALS = (
    "1F98A",  # fox
    "1F438",  # frog
    "1F418",  # elephant
    "1F98B",  # butterfly
    "1F437",  # pig
    "1F427",  # penguin
    "1F41E",  # ladybird
    "1F423",  # chick
    "1F422",  # turtle
    "1F992",  # giraffe
    "1F43C",  # panda
    "1F419",  # octopus
    "1F433",  # whale
    "1F436",  # dog
    "1F40C",  # snail
    "1F9A9",  # flamingo
    "1F420",  # fish
    "1F407",  # rabbit
    "1F99A",  # peacock
    "1F408",  # cat
    "1F99C",  # parrot
    "1F42E",  # cow
    "1F41D",  # bee
    "1F994",  # hedgehog
    "1F40D",  # snake
    "1F435",  # monkey
    "1F986",  # duck
    "1F993",  # zebra
    "1F980",  # crab
    "1F989",  # owl
    "1F987",  # bat
    "1F40E",  # horse
)
ROBOT = "1F916"


def motif(svg: bytes) -> Image.Image:
    """The drawing centred on a cream square, whatever the margins of its own page."""
    svg = svg.replace(MAGENTA, PURPLE)
    drawing = trim(render(svg, "--keep-aspect-ratio", "--width=1400", "--height=1400"))
    face = Image.new("RGBA", (SIDE, SIDE), CREAM)
    centre(face, scale(drawing, FILL * SIDE / max(drawing.size)), SIDE / 2, SIDE / 2)
    return face
