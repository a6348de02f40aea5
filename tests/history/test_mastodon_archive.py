from pria.history.exports.records import mastodon_post

TAG = '<a href="https://toot.example/tags/rail" class="mention hashtag">#<span>rail</span></a>'


def test_a_post_stands_for_its_link_though_the_address_says_mention():
    url = "https://paper.example/news/budget-makes-no-mention-of-rail"
    content = f'<p>{TAG} Not a word about the new line<br><a href="{url}">paper.example</a></p>'

    visit = mastodon_post({"object": {"url": "https://toot.example/@ana/1", "content": content}})

    assert visit.url == url
