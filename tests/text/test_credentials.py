import pytest

from second_brain.text.credentials import line_with_credential, without_credentials

RANDOM = "q7Zr" + "x9Kp2Lm8" * 4


@pytest.mark.parametrize(
    ("template", "secret"),
    [
        ("Deploy with {}.", f"ghp_{RANDOM}"),
        ("{}", f"sk-ant-api03-{RANDOM}"),
        ("id {}", "AKIA" + "A" * 16),
        ("DB_PASSWORD={}", "swordfish"),
        ("wifi password: {}", "swordfish"),
        ("- **Password:** {}", "swordfish"),
        ("The password is {}, I think", "hunter22"),
        ('api_key = "{}"', "9f86d081" * 4),
        ("postgres://ana:{}@db/shop", "swordfish"),
        ("Authorization: {}", f"Bearer {RANDOM}"),
        ("https://example.org/feed?token={}", RANDOM),
        ("The key for the staging server: {}", RANDOM),
        (
            "{}\nAfterwards.",
            f"-----BEGIN PRIVATE KEY-----\n{RANDOM}\nab==\n-----END PRIVATE KEY-----",
        ),
        ("{}\nCut short.", f"-----BEGIN RSA PRIVATE KEY-----\n{RANDOM}"),
    ],
)
def test_the_secret_goes_and_the_rest_stays(template, secret):
    text = "First line\n" + template.format(secret)
    masked = without_credentials(text)
    assert masked == "First line\n" + template.format("[redacted]")
    assert (line_with_credential(text), line_with_credential(masked)) == (2, None)


@pytest.mark.parametrize(
    "text",
    [
        "The secret: patience. Cookie: oatmeal and raisin",
        "Password: stored in the team's manager",
        f"Key points are in https://docs.example.org/document/d/{RANDOM}/edit",
        f"https://meet.example.org/j/123?pwd={RANDOM}",
        f"My public key: ssh-ed25519 AAAA{RANDOM}",
        "[[sk-learn-pipelines-for-beginners]]",
        "export GITHUB_TOKEN=$TOKEN, or API_KEY=your-key-here",
        'Authorization: Bearer <TOKEN>, with token = "sentences"',
        "A key file starts with -----BEGIN PRIVATE KEY----- and goes on.",
        "password: hunter22 <!-- not a secret -->",
    ],
)
def test_an_ordinary_note_is_left_alone(text):
    assert without_credentials(text) == text
