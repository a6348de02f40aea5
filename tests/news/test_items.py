"""Items as other readers' users have met them. The samples are model-written."""

import html

import pytest

from pria.assistant.news.fetching import fetch_news
from pria.news.outlet_names import outlet_name
from pria.news.parsing import parse_feed
from pria.urls import clean_url, url_key
from tests.support.web import item, rss

ATOM = '<feed xmlns="http://www.w3.org/2005/Atom" xmlns:media="http://search.yahoo.com/mrss/">'
MEDIA = 'xmlns:media="http://search.yahoo.com/mrss/"'


def entry(*parts, **fields):
    (only,) = parse_feed(rss([item(*parts, **fields)]), "https://times.example/feed").entries
    return only


def atom_entry(inside):
    (only,) = parse_feed(
        f"{ATOM}<entry>{inside}</entry></feed>".encode(), "https://a.example/"
    ).entries
    return only


def links(context):
    return context.store.column("SELECT url FROM articles ORDER BY id")


@pytest.mark.parametrize(
    "ends", [("/#!/entry/7", "/#!/entry/8"), ("/changes#v2", "/changes#v3"), ("/#/a", "/#/b")]
)
@pytest.mark.parametrize("polls", [[(0, 1)], [(0,), (1,)], [(0,), (1, 0), (1, 0)]])
def test_fragments_tell_articles_apart(context, web, follow, ends, polls):
    urls = [f"https://log.example.net{end}" for end in ends]
    follow("/feed", b"")
    for listed in polls:
        web.serve("/feed", rss([item("Release notes", urls[n]) for n in listed]))
        fetch_news(context)
    assert links(context) == urls
    assert context.store.value("SELECT count(DISTINCT key) FROM articles") == 2


@pytest.mark.parametrize("tag", ["#ref=rss", "#xtor=RSS-32", "#utm_source=a&utm_medium=b", "#"])
def test_a_fragment_that_counts_readers_is_dropped(tag):
    assert entry("Harbour reopens", f"https://a.example/1{tag}").url == "https://a.example/1"


def test_a_fragment_on_every_item_leaves_the_page_known():
    assert entry("Harbour reopens", "https://a.example/1#atom-all").key == "a.example/1"


@pytest.mark.parametrize(
    "query",
    [
        "source=rss----3f1a",
        "source=tag_page---5",
        "src=rss",
        "from=rss-basic",
        "rss=1",
        "si=Ab3",
        "trk=x",
        "_bhlid=1",
    ],
)
def test_a_platforms_referrer_is_dropped(query):
    assert clean_url(f"https://posts.example/p?{query}") == "https://posts.example/p"


@pytest.mark.parametrize("query", ["sid=41", "pid=7", "source=treaty", "from=1914", "r=2"])
def test_a_parameter_that_may_name_the_page_stays(query):
    assert clean_url(f"https://posts.example/show?{query}").endswith(query)


@pytest.mark.parametrize(
    "copy",
    [
        "https://paper-example-org.cdn.ampproject.org/c/s/paper.example.org/a/1",
        "https://paper-example-org.cdn.ampproject.org/v/s/paper.example.org/a/1/amp?amp_js_v=0.1&usqp=mq#aoh=1",
        "https://www.google.co.uk/amp/s/paper.example.org/a/1",
    ],
)
def test_an_amp_copy_is_the_publishers_page(copy):
    assert url_key(clean_url(copy)) == "paper.example.org/a/1"


def test_a_video_has_its_description_and_picture():
    video = atom_entry(
        '<title>Tuning a piano</title><link href="https://videos.example/watch?v=1"/><media:group>'
        "<media:title>Other</media:title>"
        '<media:content url="https://videos.example/v/1" type="application/x-shockwave-flash"/>'
        '<media:thumbnail url="https://i.example/1.jpg" width="480"/>'
        "<media:description>Why 3 &lt; 4 matters.</media:description></media:group>"
    )
    assert (video.title, video.summary) == ("Tuning a piano", "Why 3 < 4 matters.")
    assert video.picture == "https://i.example/1.jpg"


@pytest.mark.parametrize(
    ("description", "summary"),
    [
        (
            "Get 20% off: https://shop.example/tune\n\nWe tune it by 9:30 at night.\n\n"
            "0:00 Intro\n(12:40) The bass\n1:02:03 - A recital\nTips: http://jar.example",
            "We tune it by 9:30 at night.",
        ),
        ("The score is at https://a.example/s too.", "The score is at https://a.example/s too."),
    ],
)
def test_a_videos_summary_leaves_out_its_lines_of_links_and_chapters(description, summary):
    video = atom_entry(
        '<title>Tuning a piano</title><link href="https://videos.example/watch?v=1"/>'
        f"<media:group><media:description>{description}</media:description></media:group>"
    )
    assert video.summary == summary


@pytest.mark.parametrize(
    ("fields", "picture"),
    [
        (
            {
                "extra": f'<media:content {MEDIA} url="/s.jpg" width="140"/>'
                f'<media:content {MEDIA} url="/l.jpg?ref=a" width="700"/>'
            },
            "https://a.example/l.jpg?ref=a",
        ),
        (
            {"extra": '<enclosure url="https://i.example/e.png" type="image/png"/>'},
            "https://i.example/e.png",
        ),
        ({"extra": '<enclosure url="https://i.example/e.mp3" type="audio/mpeg"/>'}, None),
        (
            {"summary": '<img src="/t" width="1"><img src="/p.jpg?a=1&amp;b=2">'},
            "https://a.example/p.jpg?a=1&b=2",
        ),
        ({"summary": '<img src="javascript:alert(1)">'}, None),
    ],
)
def test_pictures(fields, picture):
    assert entry("Harbour reopens", "https://a.example/1", **fields).picture == picture


@pytest.mark.parametrize("target", ["https://paper.example/a?x=1&y=2", None])
def test_a_reddit_post_leads_to_its_article(target):
    thread = "https://www.reddit.com/r/boats/comments/1/harbour/"
    body = (
        'submitted by <a href="https://www.reddit.com/user/a"> /u/a </a> <br/>'
        f'<span><a href="{html.escape(target or thread)}">[link]</a></span> '
        f'<span><a href="{thread}">[comments]</a></span>'
    )
    post = atom_entry(
        f'<title>Harbour</title><link href="{thread}"/>'
        f'<content type="html">{html.escape(body)}</content>'
    )
    assert (post.url, post.discussion, post.summary) == (target or thread, target and thread, "")


def test_comments_elsewhere_are_the_discussion():
    for comments, discussion in (
        ("https://forum.example/1",) * 2,
        ("https://a.example/1#respond", None),
    ):
        found = entry("Harbour", "https://a.example/1", extra=f"<comments>{comments}</comments>")
        assert found.discussion == discussion


@pytest.mark.parametrize(
    "post",
    [
        '<p class="quote-inline">RE: <a href="https://m.example/@b/1"><span>1</span></a></p>'
        "<p>So true</p>",
        '<p>So true<span class="quote-inline"><br/><br/>RE: '
        '<a href="https://m.example/@b/1"><span>m.example</span></a></span></p>',
    ],
)
def test_a_quoting_post_has_only_its_own_words(post):
    assert entry(None, "https://m.example/@a/2", post).title == "So true"


@pytest.mark.parametrize(
    "title",
    [
        "Why </script> ends a page early",
        "Escaping <script>x</script> in JSON",
        "Close </div> and </a> last",
    ],
)
def test_a_title_that_mentions_a_tag_is_whole(title):
    assert entry(title, "https://a.example/1").title == title


def test_an_unescaped_tag_in_a_title_is_text():
    feed = rss(
        ["<item><title>Why </script> ends it</title><link>https://a.example/1</link></item>"]
    )
    assert [each.title for each in parse_feed(feed, "").entries] == ["Why </script> ends it"]


def test_direction_overrides_leave_a_title():
    assert entry("Harbour \u202esnepoer", "https://a.example/1").title == "Harbour snepoer"


@pytest.mark.parametrize(
    ("description", "summary"),
    [
        (
            '<p>Article URL: <a href="x">https://a.example/1</a></p>'
            "<p>Comments URL: https://b.example/1</p><p>Points: 3</p><p># Comments: 0</p>",
            "",
        ),
        (
            "<p>It opened.</p><p>The post <a>Harbour</a> appeared first on <a>The Times</a>.</p>",
            "It opened.",
        ),
        (
            f"{'word ' * 75}end. The post Harbour reopens at last appeared first on The Times.",
            f"{'word ' * 75}end.",
        ),
        ("Er öffnet. Der Beitrag Hafen erschien zuerst auf Zeitung.", "Er öffnet."),
        ('It opened. <a href="x">Continue Reading at The Times</a>', "It opened."),
        ("<ul><li><p>Gales ease</p></li></ul><p>It opened.</p>", "Gales ease. It opened."),
        ("It opened on [&#8230;]", "It opened on…"),
        ("&lt;img src=&quot;x&quot;&gt;It opened.", "It opened."),
        ("Pupils read more when the post arrives.", "Pupils read more when the post arrives."),
    ],
)
def test_summaries_are_prose(description, summary):
    assert entry("Harbour reopens", "https://a.example/1", description).summary == summary


@pytest.mark.parametrize(
    ("title", "site", "name"),
    [
        ("The Example Times", "times.example", "The Example Times"),
        ("Latest & Breaking News on Harbour News", "harbournews.com", "Harbour News"),
        ("World | The Courier", "thecourier.co.uk", "The Courier"),
        ("China - North Sea Evening Post", "nsep.com", "North Sea Evening Post"),
        ("Latest News", "harbour.com", ""),
        ("Latest News", "127.0.0.1", "Latest News"),
        ("", "harbour.com", ""),
    ],
)
def test_an_outlet_is_named_from_its_feeds_title(title, site, name):
    assert outlet_name(title, site) == name
