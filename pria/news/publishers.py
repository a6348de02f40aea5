"""The built-in publishers' feeds. None is served by FeedBurner, which is Google's."""

PUBLISHERS = (
    # General and world news
    ("BBC", "https://feeds.bbci.co.uk/news/world/rss.xml"),
    ("NPR", "https://feeds.npr.org/1001/rss.xml"),
    ("The Guardian", "https://www.theguardian.com/world/rss"),
    ("The New York Times", "https://rss.nytimes.com/services/xml/rss/nyt/HomePage.xml"),
    ("Fox News", "https://moxie.foxnews.com/google-publisher/latest.xml"),
    ("New York Post", "https://nypost.com/feed/"),
    ("CBS News", "https://www.cbsnews.com/latest/rss/main"),
    ("Al Jazeera", "https://www.aljazeera.com/xml/rss/all.xml"),
    ("DW", "https://rss.dw.com/rdf/rss-en-all"),
    ("France 24", "https://www.france24.com/en/rss"),
    ("The Japan Times", "https://www.japantimes.co.jp/feed/"),
    ("The Christian Science Monitor", "https://rss.csmonitor.com/feeds/all"),
    # Politics and opinion
    ("Politico", "https://rss.politico.com/politics-news.xml"),
    ("ProPublica", "https://www.propublica.org/feeds/propublica/main"),
    ("The Atlantic", "https://www.theatlantic.com/feed/all/"),
    ("Vox", "https://www.vox.com/rss/index.xml"),
    ("National Review", "https://www.nationalreview.com/feed/"),
    ("The Dispatch", "https://thedispatch.com/feed/"),
    ("Reason", "https://reason.com/latest/feed/"),
    ("Foreign Policy", "https://foreignpolicy.com/feed/"),
    # Business
    ("Financial Times", "https://www.ft.com/rss/home"),
    ("Bloomberg", "https://feeds.bloomberg.com/markets/news.rss"),
    ("CNBC", "https://www.cnbc.com/id/100003114/device/rss/rss.html"),
    # Technology
    ("Ars Technica", "https://arstechnica.com/feed/"),
    ("The Verge", "https://www.theverge.com/rss/index.xml"),
    ("WIRED", "https://www.wired.com/feed/rss"),
    ("MIT Technology Review", "https://www.technologyreview.com/feed/"),
    ("Hackaday", "https://hackaday.com/blog/feed/"),
    # Science, health and climate
    ("Nature", "https://www.nature.com/nature.rss"),
    ("Quanta Magazine", "https://www.quantamagazine.org/feed/"),
    ("New Scientist", "https://www.newscientist.com/feed/home/"),
    ("Phys.org", "https://phys.org/rss-feed/"),
    ("STAT", "https://www.statnews.com/feed/"),
    ("Carbon Brief", "https://www.carbonbrief.org/feed/"),
    # Sport
    ("BBC", "https://feeds.bbci.co.uk/sport/rss.xml"),
    ("ESPN", "https://www.espn.com/espn/rss/news"),
    # Culture and ideas
    ("BBC", "https://feeds.bbci.co.uk/news/entertainment_and_arts/rss.xml"),
    ("Variety", "https://variety.com/feed/"),
    ("Pitchfork", "https://pitchfork.com/feed/feed-news/rss"),
    ("Aeon", "https://aeon.co/feed.rss"),
)
