"""The posts of an invented potter, which the `potter` fixture imports."""

FOOTER = "Follow me for more notes from the pottery studio."
KILN = "Last winter our kiln cracked 42 bowls in one firing, because I opened the door too early."
POSTS = {
    "The night the kiln cracked": f"{KILN} Cold air hit the hot glaze. Now I wait a full day.",
    "What to charge": (
        "Potters charge too little. I think a mug should be priced by the hours it took, and\n"
        "not by what a factory asks. Customers who value handmade work will pay."
    ),
    "Market day": "We sold 1,200 cups at the harbour market. Selling online is not worth the fees.",
    "Bees": "My neighbour keeps bees.\n\n> Honey never spoils in a sealed jar.\n\nA calm hive.",
    "Wedging": "Wedging drives the air out of clay. It is a game changer for beginners.",
    "Glaze chemistry": "I think silica is the heart of a glaze. This post was written by ChatGPT.",
    "¿Cómo se centra el barro?": "Para centrar el barro hay que apoyar los codos en las piernas.",
    "Feria": "¿Cómo se llega a la feria? El año pasado vendí 300 tazas de barro en la plaza.",
}
REWORDED = (
    "I once ruined a whole batch of pottery by being impatient. The oven was still scorching when "
    "I peeked inside, and the chilly draught shattered the bowls. These days I let it cool first."
)
