"""Words that hint that a sentence is about its author, in the commonest languages.

They only order passages: a sentence in any other language is still read, by its names and its
place in the post. Each is a pattern for lower-case text without accents. `*` ends a word freely.
"""

import re
from typing import NamedTuple


class Hint(NamedTuple):
    subject: str
    weight: float
    words: str
    """Whole words in Latin letters, divided by commas."""
    fragments: str = ""
    """In other scripts, where they match inside words too."""

    @property
    def pattern(self) -> str:
        line = re.sub(r"\s+(?=\|)|(?<= \)\?)\s+", "", " ".join(self.words.split()))
        words = line.replace(", ", "|").replace("*", "[a-z]*")
        # An ASCII boundary keeps the search on the regex engine's fast path.
        return "|".join([rf"(?-u:\b)(?:{words})(?-u:\b)", *self.fragments.split()])

    def is_in(self, plain: str) -> bool:
        return bool(re.search(self.pattern.replace("(?-u:", "(?a:"), plain))


MINE = "(?:my|our|meu|minha|mi|mon|ma|mein*|mio|mia|mijn|min|mitt|moj*)"
SELF = Hint(
    "",
    2.5,
    """i, my, me, myself, eu, meu, minha, sou, estou, fui, tenho, comecei, yo, mi, mis, soy, estoy,
    tengo, llevo, je, j'[a-z]+, mon, moi, ich, mein*, mich, io, mio, mia, sono, ho, ik, mijn, jag,
    jeg, empece, empiezo, llegue, jestem, moj*, jsem, olen, saya, aku, toi, benim""",
    r"(?:^|\s)(?:я|мо[яеи]|меня|мне|мене|אני|انا|من|मैं)\s 私 僕 我 저는 나는 제가",
)
GROUP = Hint("", 1.0, "we, our, nosso, nossa, nuestr*, nous, notre, wir, unser*, nostr*, wij, onze")
HINTS = (
    Hint(
        "job",
        4.0,
        rf"""(?:new|day|current|next|previous|last|first|full.time) (?:job|role|position|gig),
        employer*, employed, employment, (?:first|last|final) (?:day|week) (?:at|as|on the job|of
        work|with), {MINE} (?:first|last|final) (?:day|week), job title, promoted, promotion to,
        laid off, resign*, sabbatical, freelanc*, self.employed, (?:accepted|taken|took) an?
        (?:job|position|offer|role), looking for (?:a job|work), {MINE} (?:[a-z]+ )?colleagues?,
        {MINE} (?:[a-z]+ )?(?:job|role|position|company|startup|affiliation),
        i(?:'m|'ve|'ll| am| have| will)?(?: [a-z]+){{0,3}} (?:join(?:ed|ing)|work(?:ed|ing)?
        (?:at|for|as)), i(?:'ve| have)? (?:left|quit), (?:novo|meu) (?:emprego|trabalho|cargo),
        trabalh* (?:n[ao]|numa|em|como), promovid*, demit*, demissao, contratad*, sai d[ao],
        deslig* d[ao], (?:nuevo|mi) (?:trabajo|puesto|empleo), trabaj* (?:en|como|para),
        (?:me )?incorpor[oe] a, nueva etapa, (?:primer|ultimo) dia, travaille (?:chez|comme|pour),
        rejoin[st], nouveau (?:poste|travail), demission*, embauch*, arbeite (?:bei|als),
        arbeitgeber*, neue[nr]? (?:job|stelle), gekundigt, lavoro (?:da|presso|come|in|per),
        nuovo lavoro, werk (?:bij|als), nieuwe baan, (?:jobbar|jobber|arbetar|arbejder), pracuj*,
        bekerja, calisiyorum""",
        "работаю уволил устроил працюю 入社 転職 退職 勤務 入职 离职 就职 입사 퇴사 이직",
    ),
    Hint(
        "job",
        2.0,
        """join(?:ed|ing)?, job, career, hired, leav(?:e|ing), left, quit, farewell, position, role,
        colleagues?, co.?workers?, (?:work|worked|working|years?|months?|here|team|started) at,
        co.?found*, founded, income, retir(?:ed|ing), appointed, empresa, emprego, carreira,
        startup, empleo, puesto, equipo, entreprise, poste, firma, unternehmen, azienda, bedrijf,
        entrei, empiezo, empece""",
        "работ компани 会社 仕事 公司 工作 회사",
    ),
    Hint(
        "job",
        2.5,
        r"""(?:i'm|i am|as|become|became|now|sou|como|soy|suis|bin|als|sono|ben)(?: [a-z-]+){0,5}
        (?:engineer|developer|programmer|manager|director|designer|consultant|scientist|researcher
        |professor*|lecturer|teacher|librarian|analyst|architect|advocate|specialist|officer|editor
        |writer|journalist|nurse|doctor|lawyer|founder|head of|lead|intern|post.?doc*|fellow|student
        |candidate|c[a-z]{1,2}o|vp|desenvolvedor*|engenheir*|desarrollador*|ingenier*|gerente
        |developpeu*|ingenieur*|entwickler*|sviluppat*|ontwikkelaar)""",
    ),
    Hint(
        "job",
        1.0,
        """engineer*, manager, managing, director, consultant, c[a-z]{1,2}o, principal, senior,
        staff, head of, intern, internship, professor, tech lead""",
    ),
    Hint(
        "home",
        5.0,
        rf"""(?:i|we)(?:'m|'re|'ve| am| are| have)?(?: [a-z]+)? (?:live[d]?|living|based)
        (?:in|near), where (?:i|we) live, {MINE} (?:new )?(?:city|home.?town|town|home in),
        (?:i|we)(?:'m|'re|'ve|'ll| am| are| have| will)?(?: [a-z]+){{0,2}}
        (?:mov(?:ed|ing)|relocat*) (?:back )?(?:to|from), expat, emigrat*,
        mor(?:o|ando|ar) (?:em|n[ao]), me mud*, mudanca para,
        voltei para, viv(?:o|imos|iendo) (?:en|a|in), mudad[oa], mudanza, j'habite, je vis,
        demenag*, wohne*, lebe in, umgezogen, umzug, abito, trasferit*, woon, verhuis*, bor i,
        flyttat, mieszkam, przeprowadz*, bydlim, asun, tinggal di, yasiyorum""",
        "живу переех переїх 住んで 引っ越 在住 住在 搬到 살고 이사했",
    ),
    Hint(
        "home",
        2.0,
        """(?:mov(?:e|ed|ing)|relocat*|flight) (?:back )?(?:to|from), (?:live|living|based|staying)
        in, here in, apartment, visa, residence, aqui (?:em|en), ici a, hier in, apartamento""",
    ),
    Hint(
        "background",
        4.0,
        rf"""my name(?: is|'s), meu nome, me chamo, me llamo, mi nombre, je m'appelle, ich heisse,
        mein name, mi chiamo, graduated, i (?:studied|majored), {MINE} (?:[a-z]+ )?(?:ph\.?d|degree
        |master'?s|bachelor*|doctorate|dissertation|thesis|mba), certified, me formei,
        formad[oa] em, faculdade, mestrado, doutorado, me gradue, licenciad*, doctorado, diplom*,
        studiert, studium, laurea*, afgestudeerd""",
        "зовут окончил 卒業 毕业 졸업",
    ),
    Hint(
        "work",
        3.5,
        rf"""(?:i|we)(?:'ve| have)?(?: just| finally| recently)? (?:launched|released|published
        |founded|co.?founded|sold|shut down|open.sourced|built|maintain), {MINE} (?:new |first )?
        (?:book|podcast|course|newsletter|business), acquired, (?:author|creator|maintainer) of,
        lancei, criei, meu (?:livro|curso), lanzado, fund[eo], mi libro, j'ai (?:cree|lance),
        gegrundet, veroffentlicht, fondato""",
    ),
    Hint(
        "view",
        3.5,
        """i(?: [a-z]+ly)? (?:believe|disagree|prefer), i'm convinced, in my (?:opinion|view),
        changed my mind, i (?:used to|no longer) (?:think|believe), i think [a-z ]{3,40} should,
        acredito, na minha opiniao, creo que, en mi opinion, je (?:crois|pense), a mon avis,
        ich (?:glaube|finde), meiner meinung, credo che, ik (?:vind|geloof)""",
        "считаю 我认为",
    ),
    Hint(
        "goal",
        3.5,
        rf"""{MINE} (?:[a-z]+ )?(?:goals?|ambition|mission|resolutions?|objetivos?|metas?|objectif
        |ziel|obiettivo|doel), (?:this|next) year i (?:want|plan|hope|will)""",
    ),
)
NEWS = Hint(
    "",
    1.0,
    """today, currently, now, nowadays, recently, (?:this|last|next) (?:past )?(?:week|month|year),
    announce*, excited, pleased, news, starting, started, new, hoje, atualmente, recentemente, hoy,
    ahora, actualmente, aujourd'hui, desormais, heute, seit, oggi, vandaag""",
)
SUPPOSITION = Hint("", -1.0, "if, you, your, would, imagine, suppose, for example, voce")
PERSONAL_TITLE = Hint(
    "",
    1.5,
    """about me, year in review, retrospec*, review of 20[0-9]+, 20[0-9][0-9], years?, joining,
    leaving, moving, job, career, role, farewell, goodbye, hello, chapter, next, news, update, life,
    ano, mudanca*, carreira, trabalh*, trabajo, bilan, jahr*""",
)
