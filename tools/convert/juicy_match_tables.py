"""The rules of Juicy Match, as rows of Ofrenda's data tables, and a lesson for each of its tutorials."""


def _named(english, spanish, **keys):
    return {"name": {"en": english, "es": spanish}, **keys}


def _shell(width, height):
    size = f"{width}×{height}"
    return _named(f"Shell {size}", f"Concha {size}", sits="buried", size=[width, height], family="shell")


TABLES = {
    "blockers": {
        "cookie": _named("Cookie", "Galleta", sits="piece", tint="#d9a05b"),
        "candy": _named("Candy", "Caramelo", sits="piece", layers=2, tint="#e07ab0"),
        "cake": _named("Cake", "Pastel", layers=3, tint="#c9a0dc"),
        "pie": _named("Pie", "Tarta", layers=4, size=[2, 2], tint="#c9805a"),
        "ice": _named("Ice", "Hielo", sits="under", layers=2, tint="#8fd0ee"),
        "sand": _named("Sand", "Arena", sits="under", layers=2, tint="#d8c08a"),
        "honey": _named("Honey", "Miel", sits="under", grows="cleared", tint="#e8a820"),
        "tall_shell": _shell(1, 3),
        "wide_shell": _shell(3, 1),
        "small_shell": _shell(2, 2),
        "large_shell": _shell(3, 3),
    },
    "patterns": {
        "horizontal_line_4": {"makes": "striped_vertical"},
        "vertical_line_4": {"makes": "striped_horizontal"},
        "T_pattern": {"makes": "bomb"},
    },
    "combinations": {
        "giant_cross": {"power": "cross", "on_impact": False},
        "candle_bomb": {"power": "giant_cross", "absorbs": True},
        "bomb_bomb": {"area": "x x x x x\nx x x x x\nx x X x x\nx x x x x\nx x x x x", "absorbs": True},
        "candle_copal": {"power": "convert_color"},
        "bomb_copal": {"on_impact": False},
    },
    "boosters": {"bomb": _named("Bomb", "Bomba", power="square", effect="bomb"), "extra_moves": {"moves": 3}},
}

LESSONS = {
    "match_3": ("Line up three alike.", "Alinea tres iguales."),
    "match_4": ("Four in a line leave a candle.", "Cuatro en línea dejan una veladora."),
    "match_t": ("A T leaves a bomb.", "Una T deja una bomba."),
    "match_l": ("An L leaves a bomb too.", "Una L también deja una bomba."),
    "match_5": ("Five in a line leave a copal.", "Cinco en línea dejan un copal."),
    "combine": ("Swap two specials with each other.", "Intercambia dos especiales entre sí."),
    "cookie": ("A match beside a cookie breaks it.", "Una combinación junto a una galleta la rompe."),
    "candy": ("A candy takes two hits.", "Un caramelo aguanta dos golpes."),
    "cake": ("Cakes stay where they are. Match beside them.", "Los pasteles no se mueven. Combina junto a ellos."),
    "pie": ("A pie takes several hits, from any side.", "Una tarta aguanta varios golpes, por cualquier lado."),
    "ice": ("Match on the ice to break it.", "Combina sobre el hielo para romperlo."),
    "lock": ("Match a locked piece to free it.", "Combina una pieza con candado para liberarla."),
    "honey": ("A match on honey spreads it.", "Una combinación sobre la miel la extiende."),
    "shell": ("Clear the sand to find the shells.", "Quita la arena para encontrar las conchas."),
    "starfish": ("Bring the offerings down to the exits.", "Baja las ofrendas hasta las salidas."),
    "pipe": ("Pieces fall through this gap.", "Las piezas caen a través de este hueco."),
    "generator": ("Specials come in here.", "Por aquí entran especiales."),
    "hammer": ("The hammer hits one cell.", "El martillo golpea una casilla."),
    "bomb": ("The bomb hits a cell and all around it.", "La bomba golpea una casilla y todo su alrededor."),
    "glove": ("The glove swaps without a match.", "El guante intercambia sin combinar."),
}
