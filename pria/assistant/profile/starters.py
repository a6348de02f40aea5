"""Interests to pick when there is no history. Each phrase stands in for a page that was read."""

STARTERS = {
    "World": (
        "Leaders meet for ceasefire and peace talks",
        "Refugees flee as fighting spreads across the border",
        "Foreign ministers agree new sanctions",
    ),
    "Politics": (
        "Parliament votes on the government's bill",
        "Polls tighten in the election campaign",
        "Supreme court rules on the president's order",
    ),
    "Business": (
        "Central bank holds interest rates as inflation eases",
        "Shares rise after company reports quarterly profit",
        "Trade and tariffs slow economic growth",
    ),
    "Technology": (
        "New artificial intelligence model released",
        "Software security flaw lets hackers in",
        "Chip makers unveil phones and laptops",
    ),
    "Science": (
        "Astronomers find a planet with a space telescope",
        "Physicists and mathematicians report a discovery",
        "Fossils and DNA reveal how species evolved",
    ),
    "Health": (
        "Trial shows a new drug treats the disease",
        "How sleep, diet and exercise affect the brain",
        "Hospitals and doctors prepare for a virus outbreak",
    ),
    "Climate": (
        "Global warming brings record heat and floods",
        "Solar and wind power cut carbon emissions",
        "Conservation protects forests, oceans and wildlife",
    ),
    "Sport": (
        "Late goal wins the football league match",
        "Champion reaches the tennis final",
        "Coach names the team for the playoffs",
    ),
    "Culture": (
        "Review of the new film and television series",
        "Singer announces an album and a tour",
        "Novelist wins book prize as art exhibition opens",
    ),
    "Food and travel": (
        "Recipes to cook for dinner",
        "The best new restaurants and their chefs",
        "Where to go on holiday by train or plane",
    ),
}
