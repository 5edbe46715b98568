import pytest

from second_brain.profile.support import is_deed_unsaid, objection
from second_brain.profile.vetting import fault


@pytest.mark.parametrize(
    ("slot", "value", "quote"),
    [
        ("employer", "Quillwort Ltd", "I couldn't be happier to join Quillwort."),
        ("employer", "Fernly", "Today is my first day at Fern.ly's office."),
        ("employer", "Abedul", "Trabalho no time da Abedul."),
        ("employer", "Birch", "I don't work at Acme any more, but at Birch."),
        ("employer", "self-employed", "Seit Mai bin ich selbstständig."),
        ("employer", "青葉電機", "今日から青葉電機で働いています。"),
        ("role", "Site Reliability Engineer", "I'm an SRE now."),
        ("role", "Enfermera", "Soy enfermera en Lugo."),
        ("location", "Warszawa", "Mieszkam w Warszawie."),
        ("location", "Москва", "Я живу в Москве."),
        ("location", "Leeds, England", "Here in Leeds it rains."),
        ("education", "PhD in Botany, Leeds University", "I got my botany Ph.D. at Leeds."),
        ("location", "Leeds", "My wife and I moved to Leeds."),
        ("stance", "小さいチームは速い", "私は小さいチームのほうが速いと思う。"),
        ("employer", "Acme", "My wife and I both work at Acme."),
        ("employer", "Acme", "She offered me a job at Acme."),
        ("location", "Leeds", "My wife got a job in Leeds, so we moved."),
        ("location", "Leeds", "After a week in Oban, it is good to be home in Leeds."),
        ("stance", "Small teams ship faster", "It is no secret: small teams ship faster."),
        ("stance", "Small teams ship faster", "Small teams ship faster and not worse."),
        ("stance", "Nobody should die alone", "I believe nobody should die alone."),
        ("location", "Leeds", "If I travel from my home in Leeds it takes a day."),
        ("work", "Sold Fern", "Vendí Fern en mayo."),
        ("stance", "Small teams ship faster", "I believe that a small team ships faster."),
    ],
)
def test_a_value_in_the_authors_words_is_borne_out(slot, value, quote):
    assert objection(slot, value, "holds", quote) is None


@pytest.mark.parametrize(
    ("slot", "value", "quote", "reason"),
    [
        ("employer", "Google", "¿Qué opinas del torno?", "does not say"),
        ("employer", "Abedul", "¿Trabajas en Abedul?", "only asks"),
        ("employer", "Apple", "I will apply tomorrow.", "does not say"),
        ("employer", "Birch Health", "I work at Birch.", "does not say"),
        ("employer", "self-employed", "I like turnips.", "does not say"),
        ("employer", "Acme", "I have never worked at Acme.", "denies"),
        ("employer", "Abedul", "Ya no trabajo en Abedul.", "denies"),
        ("employer", "Acme", "I wish I could work at Acme some day.", "wishes"),
        ("employer", "Acme", "Ojalá pudiera trabajar en Acme algún día.", "wishes"),
        ("employer", "Acme", "I'd love to work at Acme.", "wishes"),
        ("employer", "Acme", "My friend Sarah has joined Acme.", "someone else"),
        ("employer", "Acme", "My sister-in-law works at Acme.", "someone else"),
        ("location", "York", "She lives in York now.", "someone else"),
        ("location", "Lugo", "Mi hermana vive en Lugo.", "someone else"),
        ("employer", "Voa", "Minha namorada foi demitida da Voa.", "someone else"),
        ("role", "pilot", "It was a hard year (she is a pilot).", "someone else"),
        ("employer", "Acme", "We celebrated, and my wife got a job at Acme.", "someone else"),
        ("location", "Lugo", "Passamos 15 dias em Lugo.", "visit"),
        ("location", "Oban", "We had a weekend in Oban.", "visit"),
        ("stance", "People should die alone", "I believe nobody should die alone.", "opposite"),
        ("stance", "Existe melhor editor", "Para mim, não existe melhor editor.", "opposite"),
        ("stance", "Small teams do not ship faster", "Small teams ship faster.", "opposite"),
        ("employer", "!!!", "I like turnips.", "does not say"),
        ("role", "Senior Nurse", "I am a nurse.", "does not say"),
        ("location", "York", "I live in Leeds.", "does not say"),
        ("stance", "Large teams write better tests", "Small teams ship faster.", "does not say"),
    ],
)
def test_a_value_that_is_absent_asked_or_denied_is_not(slot, value, quote, reason):
    assert reason in objection(slot, value, "holds", quote)


def test_a_denial_bears_out_an_ending():
    assert objection("employer", "Abedul", "ends", "Ya no trabajo en Abedul.") is None


@pytest.mark.parametrize(
    ("value", "quote", "is_kept"),
    [
        ("Acme", "I work at Acme now; who would have thought?", True),
        ("Acme", "I am tired; is Acme the place for me?", False),
        ("Acme", "Should I join Acme; or stay?", False),
        ("self-employed", "I have gone full-time on the pottery.", True),
        ("self-employed", "My business had a slow spring.", True),
        ("self-employed", "I have a full-time job.", False),
    ],
)
def test_an_employer_is_borne_out_by_what_is_stated(value, quote, is_kept):
    assert (objection("employer", value, "holds", quote) is None) == is_kept


def test_an_about_page_may_speak_of_its_author_as_she():
    assert objection("location", "York", "holds", "She lives in York.", is_bio=True) is None


@pytest.mark.parametrize(
    ("slot", "value", "quote", "reason"),
    [
        ("employer", "Sarah Okoye", "I have worked for Sarah Okoye since May.", "names a person"),
        ("employer", "Dr Lind", "Trabajo con Dr Lind.", "names a person"),
        ("stance", "And truth be told", "And truth be told, I liked it.", "fragment"),
        ("stance", "Tests matter more than", "Tests matter more than types.", "fragment"),
        ("stance", "estimates", "I distrust estimates.", "fragment"),
        ("employer", "John Marlow", "I work at John Marlow, in the shoe department.", None),
        ("employer", "Sarah Okoye Studio", "I work for Sarah Okoye Studio.", None),
        ("stance", "小さいチームは速い", "私は小さいチームのほうが速いと思う。", None),
        ("stance", "Small teams ship faster", "I believe that a small team ships faster.", None),
    ],
)
def test_a_model_gives_no_person_as_an_employer_and_no_fragment_as_a_stance(
    slot, value, quote, reason
):
    found = fault(slot, value, "holds", quote, is_bio=False)
    assert reason in found if reason else found is None


@pytest.mark.parametrize(
    ("work", "quote", "is_unsaid"),
    [
        ("Founded Acme", "I went on working at Acme.", True),
        ("Sold Fern", "Fern had a good year.", True),
        ("Founded Acme", "I started Acme in a shed.", False),
        ("Co-founded Acme", "Fundé Acme con Ana.", False),
        ("Sold Fern", "Fern was acquired in May.", False),
    ],
)
def test_founding_or_selling_needs_a_word_for_it(work, quote, is_unsaid):
    assert is_deed_unsaid(work, quote) == is_unsaid
