"""One event is one story. The headlines are model-written."""

import pytest

from pria.clock import DAY, HOUR
from pria.settings import save_setting
from tests.support.newsdesk import Newsdesk

LOOK_ALIKES = [
    (
        "Magnitude 6.1 earthquake strikes off northern Japan",
        "Magnitude 5.8 earthquake strikes central Chile",
    ),
    (
        "Strong earthquake shakes Taiwan, no damage reported",
        "Powerful quake rattles southern Mexico, killing two",
    ),
    ("Earthquake hits Turkey", "Earthquake hits Peru"),
    ("Bus crash in Peru kills 12", "Bus crash in Nepal kills 27"),
    ("Two killed in crash on M4 near Swindon", "Three killed in crash on M6 near Preston"),
    (
        "Small plane crashes in Alaska, killing three",
        "Four dead after light aircraft goes down in Queensland",
    ),
    (
        "Arsenal beat Chelsea 2-1 in the Premier League",
        "Liverpool beat Everton 3-0 in the Premier League",
    ),
    ("Arsenal beat Chelsea 2-1 at the Emirates", "Arsenal beat Tottenham 3-0 at the Emirates"),
    ("Lakers edge Celtics in overtime thriller", "Knicks edge Bulls in overtime thriller"),
    ("Train derails near Lyon, dozens injured", "Dozens hurt as train derails outside Madrid"),
    ("Wildfire forces evacuations in California", "Wildfire forces thousands to flee in Greece"),
    ("Apple reports record quarterly profit", "Microsoft reports record quarterly profit"),
    ("Man stabbed to death in Croydon", "Man stabbed to death in Salford"),
    ("Floods kill 30 in Kenya", "Floods in Indonesia leave 45 dead"),
    ("Lakers vs Celtics: how to watch tonight", "Lakers vs Knicks: how to watch tonight"),
    ("Wordle hints and answer for January 3", "Wordle hints and answer for January 4"),
    ("Leeds council approves new budget cuts", "Bristol council approves new budget cuts"),
    ("The best laptops you can buy in 2026", "The best phones you can buy in 2026"),
    ("Bank Of Japan Raises Interest Rates", "Bank Of England Raises Interest Rates"),
    ("Stocks rise after the jobs report", "Stocks fall after the jobs report"),
    (
        "Sinner beats Medvedev to reach Australian Open final",
        "Sabalenka beats Gauff to reach Australian Open final",
    ),
    ("Factory fire in Dhaka kills 16 workers", "Factory fire in Karachi kills 9 workers"),
    ("Plane Crashes Near Denver, Killing Two", "Plane Crashes Near Tampa, Killing Four"),
    (
        "Ford recalls 200,000 trucks over brake fault",
        "Toyota recalls 90,000 cars over airbag fault",
    ),
    (
        "Federer announces a farewell exhibition match in Basel",
        "Roger Federer wins a five-set tennis thriller at Wimbledon",
    ),
    (
        "Why your cake sinks in the middle and how to stop it",
        "Butter or oil: which gives a moister sponge cake",
    ),
    (
        "NASA telescope finds water vapour on a distant planet",
        "Comet seen by NASA probe is older than the solar system",
    ),
    (
        "Central bank raises interest rates to curb inflation",
        "Mortgage lenders cut fees as the housing market cools",
    ),
    ("Rust 1.85 released with async closures", "Python 3.14 released with free threading"),
    ("Helicopter crash in Norway leaves five dead", "Five dead in Texas highway pile-up"),
    (
        "Real Madrid beat Sevilla 2-0 to go top of La Liga",
        "Barcelona thrash Valencia 5-0 in La Liga",
    ),
    ("Open thread", "Open thread"),
    ("積雪 やむを得ず出かける際は注意", "駅で電車が立ち往生 乗客は歩く"),
]
REWORDINGS = [
    ("Two climbers missing on Ben Nevis", "Search launched for two climbers on Ben Nevis"),
    ("Three hikers found dead on Mount Hood", "Bodies of three hikers recovered from Mount Hood"),
    ("Amazon to cut 14,000 jobs", "Amazon plans 14,000 layoffs"),
    ("Singer Nora Vance dies at 81", "Tributes pour in for Nora Vance, who has died aged 81"),
    (
        "Ferry capsizes off Sulawesi with 60 aboard",
        "Boat carrying 60 people overturns near Sulawesi",
    ),
    ("Union and carmaker reach deal to end strike", "Carmaker strike ends as union agrees deal"),
    ("Central bank raises interest rates again", "Central bank lifts interest rates again"),
    ("Storm closes ports along the north coast", "North coast ports closed by storm"),
    ("NASA delays Artemis moon landing to 2028", "Artemis moon landing slips to 2028, NASA says"),
    (
        "Volcano forces evacuation of fishing town in Iceland",
        "Iceland fishing town evacuated as volcano erupts",
    ),
    ("Senate to vote on the bill", "Senate set to hold vote on bill"),
    ("Senate rejects the bill", "Senators vote down the bill"),
    ("Hikers missing", "Search under way for missing hikers"),
    (
        "Two hikers missing in the Alps after storm",
        "Rescuers search for pair of walkers lost in Alpine storm",
    ),
    ("Bus crash in Peru kills 12", "Twelve dead as Peruvian bus plunges into ravine"),
    (
        "Magnitude 6.1 earthquake strikes off northern Japan",
        "Strong quake shakes Hokkaido, Japan; no tsunami warning",
    ),
    (
        "Arsenal beat Chelsea 2-1 in the Premier League",
        "Saka winner gives Arsenal victory over Chelsea",
    ),
    ("Fire at Swiss ski resort bar kills 40", "Dozens dead in blaze at bar in Switzerland"),
    ("Apple reports record quarterly profit", "Apple earnings hit all-time high on iPhone sales"),
    (
        "Prime minister resigns after losing confidence vote",
        "Prime minister steps down following no-confidence defeat",
    ),
    (
        "Ford recalls 200,000 trucks over brake fault",
        "Brake defect prompts Ford to recall F-150 pickups",
    ),
    (
        "US imposes new sanctions on Iranian oil",
        "Washington hits Iran's oil trade with fresh sanctions",
    ),
    ("Floods kill 30 in Kenya", "At least 28 dead in Kenyan flooding"),
    ("Mayor unveils plan for new tram line", "New tram line planned, mayor says"),
    ("Police arrest suspect in museum jewel theft", "Man held over museum jewel heist"),
    ("Actor Mara Lindqvist dies aged 88", "Mara Lindqvist, star of stage and screen, dead at 88"),
    ("東京都心で大雪 交通機関に乱れ", "東京都心で大雪 交通機関に乱れ続く"),
]
DEVELOPMENTS = [
    ("Container ship stuck in Suez Canal", "Container ship refloated in Suez Canal"),
    ("Prisoner escapes from Wandsworth jail", "Escaped Wandsworth prisoner recaptured"),
    ("Journalist Ana Reyes detained in Minsk", "Journalist Ana Reyes released in Minsk"),
    ("Former mayor on trial for bribery", "Former mayor acquitted of bribery"),
    ("Former mayor convicted of bribery", "Former mayor gets eight years for bribery"),
    ("Teachers in Chicago go on strike over pay", "Chicago teachers end strike"),
    ("Earthquake in Morocco kills 50", "Morocco earthquake death toll passes 800"),
    ("Norvik and Altair in merger talks", "Norvik agrees to buy Altair for $4bn"),
    ("Hikers missing", "Hikers found dead"),
    ("Senate to vote on the bill", "Senate rejects the bill"),
    ("Two hikers missing in the Cairngorms", "Missing Cairngorms hikers found safe"),
    ("Jury deliberates in Harlow fraud trial", "Harlow found guilty of fraud"),
    ("Rail workers plan strike on Monday", "Rail strike called off after pay deal"),
    ("Police hunt suspect in museum jewel theft", "Police arrest suspect in museum jewel theft"),
    ("Minister faces calls to resign over expenses", "Minister resigns over expenses"),
    ("SpaceX prepares to launch Starship test flight", "Starship explodes minutes after launch"),
    ("Bus crash in Peru kills 12", "Death toll in Peru bus crash rises to 37"),
    ("Hurricane Odile approaches Florida coast", "Hurricane Odile makes landfall in Florida"),
    ("Fed expected to cut interest rates", "Fed holds interest rates steady"),
    ("Miners trapped after collapse in Chile", "Trapped Chilean miners rescued"),
    ("Acme in talks to buy Globex", "Acme abandons Globex takeover"),
    ("Pope in hospital with pneumonia", "Pope leaves hospital after pneumonia treatment"),
]


@pytest.fixture
def desk(context):
    return Newsdesk(context)


@pytest.mark.parametrize(("one", "other"), LOOK_ALIKES)
def test_look_alikes_stay_apart(desk, one, other):
    assert len(desk.stories(one, other)) == 2


@pytest.mark.parametrize(("one", "other"), REWORDINGS)
def test_a_rewording_joins_the_story_and_is_no_development(desk, clock, one, other):
    (before,) = desk.stories(one)
    clock.advance(5 * HOUR)
    (after,) = desk.stories(other)
    assert (after.id, after.title, after.facts.outlets) == (before.id, one, 2)
    assert after.facts.development == before.facts.development < after.facts.version


@pytest.mark.parametrize(("one", "other"), DEVELOPMENTS)
def test_a_development_gives_the_story_its_headline(desk, clock, one, other):
    (before,) = desk.stories(one)
    clock.advance(5 * HOUR)
    (after,) = desk.stories(other)
    assert (after.id, after.title) == (before.id, other)
    assert after.facts.development > before.facts.version
    assert (before.facts.developed_at, after.facts.developed_at) == (None, clock())


def test_the_same_words_weeks_later_are_another_story(desk, clock):
    desk.stories("Storm closes ports along the north coast")
    clock.advance(20 * DAY)
    assert len(desk.stories("North coast ports closed by storm")) == 2


def test_one_outlets_posts_under_one_title_stay_apart(desk):
    for _ in range(3):
        desk.post("Morning briefing: five things to know in the markets", outlet="alder")
    assert len(desk.stories()) == 3


def test_one_title_over_different_texts_stays_apart(desk):
    desk.post("Notes from last week", "The compiler now inlines closures across modules.")
    desk.post("Notes from last week", "We planted garlic and pruned the apple trees.")
    assert len(desk.stories()) == 2


@pytest.mark.slow
def test_one_event_in_two_languages_is_one_story_led_in_the_first(home, context, desk):
    save_setting(home.settings_file, "feeds", "languages", ["de", "en"])
    pool = desk.stories(
        "Dozens killed in fire at a bar in a Swiss ski resort",
        "Strong earthquake shakes northern Japan and triggers a tsunami warning",
        "Dutzende Tote bei einem Brand in einer Bar in Schweizer Skiort",
        "Starkes Erdbeben erschüttert den Norden von Chile und löst Tsunamiwarnung aus",
    )
    assert [(story.facts.language, story.facts.outlets) for story in pool] == [
        ("de", 2),
        ("en", 1),
        ("de", 1),
    ]
