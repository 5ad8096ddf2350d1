"""The words that say whether a project is finished, running or cancelled."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache

from effortdesk.history.words import YES_NO, folded, word_key

_CANCELLED = re.compile(
    r"\b(cancel|abandon|abort|stopped|terminated|killed|dropped|reject|withdrawn|lost|failed|removed|won'?t"
    r"|duplicate|declined|scrapped|discontinued|abgebrochen|storniert|gestoppt|eingestellt|annul|arret|anulad"
    r"|interrott|geannuleerd|gestopt|afgebroken|anulowan|przerwan|avbrut|afbrudt|peru)"
)
_RUNNING = re.compile(
    r"\b(not|un(finished|resolved|done)|incomplete|running|progress|ongoing|on going|underway|open|active|wip"
    r"|current|started|doing|to ?do|new|backlog|plan|propos|draft|bid|pipeline|estimated|template"
    r"|authori[sz]e|hold|paused|suspend|blocked|pending|waiting|deferred|postponed|review|test|uat|qa"
    r"|develop|design|build|execut|implementation|initiat|discovery|committed|reopened|selected|ready"
    r"|almost|nearly|forecast|budget|soll$|estimate$|angebot|offer|quot"
    r"|on track|at risk|partial|nicht|lauf|offen|aktiv|arbeit|bearbeitung|geplant|pausiert|neu|non|en cours"
    r"|ouvert|actif|a faire|attente|pause|prevu|no|curso|marcha|proceso|progreso|abiert|activ|pendiente"
    r"|pausa|corso|apert|attiv|sospes|pianificat|nao|andamento|abert|ativo|niet|lopend|loopt|bezig|actief"
    r"|uitvoering|gepland|w toku|w trakcie|otwart|wstrzyman|paga|i gang|igang|kesken"
    r"|kaynnissa)(?<!\bno(?=\w))(?<!\bnot(?=\w))"
)
_FINISHED = re.compile(
    r"(done|finish|complete|closed|deliver|released|resolved|shipped|live|in production|archiv|accepted|fixed"
    r"|ended|invoiced|signed off|deployed|success|abgeschlossen|fertig|erledigt|beendet|geschlossen|geliefert"
    r"|termin(?!ated)|clos|clotur|livre|fini|acheve|finaliz|cerrad|entreg|complet|conclu|chius|consegnat"
    r"|encerrad|afgerond|gereed|klaar|voltooid|gesloten|opgeleverd|zakonczon|zamkniet|klar|avslut|afslut"
    r"|ferdig|valmis|chronicl|actuals?$|ist$|handed over|launched|paid|billed|implemented|in use"
    r"|produktiv)"
)
# These start like a word for finished.
_NEARLY = re.compile(
    r"(finishing|closing|finali[sz](ing|ation)|complet(ing|ion)|deliver(y|ing)|fertigstellung"
    r"|fixed price|klaar voor)\b"
    r"|.*\b(incomplete|skipped|partial\w*|partly|on hold|unfinished|teilweise|\d\d? ?%(?! (over|under)))"
)
_STOPPED = (
    r"cancell?ed|abandoned|aborted|terminated|scrapped|abgebrochen|storniert|annulee?|abandonnee?|cancelad[oa]"
    r"|annullat[oa]|geannuleerd|afgebroken|anulowany|avbrutet"
)
_GOING = (
    r"running|ongoing|on going|in progress|underway|wip|unfinished|on hold|paused|suspended|stopped|killed"
    r"|(not (yet )?|never )(finished|completed?|done|delivered)|still (open|active|in development)"
    r"|(hours|effort|actuals?) (so far|to date)|partial (hours|effort)|\d\d? ?% (done|complete)|laufende?"
    r"|lauft|in arbeit|nicht (fertig|abgeschlossen)|en cours|en curso|in corso|em andamento|lopend|loopt"
    r"|w trakcie|pagaende"
)
_NOT_ENDED = "active|current|open|planned|proposed|upcoming|pipeline|aktive|aktuelle|geplante"
_SUBJECT = (
    r"((the |this )?(proje[ck]t|projet|proyecto|work|status) )?((is|was|got|wurde|still|noch|toujours) )*"
)
_TAIL = (
    r"( (yet|noch|nog|still|early|midway|halfway"
    r"|(in|at|by|after|before|since|due|as|because|im|vom|nach|par|en) .*|\d.*))?"
)
_SAYS_STOPPED = re.compile(rf"{_SUBJECT}((client|customer) )?({_STOPPED})( (the )?project)?{_TAIL}")
_SAYS_GOING = re.compile(rf"(?!.*\b(was|production|prod|live|azure|aws)\b){_SUBJECT}({_GOING}){_TAIL}")
_RESUMED = re.compile(r"\b(resumed|restarted|revived|then|later|went live)\b")
_CLAUSE_BREAK = re.compile(r"[,;:!()\[\]\n*–—]|\.(?!\d)|\s-+\s")
_GROUP = re.compile(r"\b(projects?|projekte|projets|proyectos|progetti|projetos|projecten|work)\b")


def clauses_of(text: str) -> list[str]:
    return [clause for part in _CLAUSE_BREAK.split(text) if (clause := word_key(part))]


def remark_on_state(clauses: list[str]) -> str | None:
    """ "cancelled" or "running", where a clause says so of the project itself.

    "Cancelled in May" does, while "cancelled orders report" and "was on hold for a month" do not.
    """
    if any(map(_RESUMED.search, clauses)):
        return None
    if any(map(_SAYS_STOPPED.fullmatch, clauses)):
        return "cancelled"
    return "running" if any(map(_SAYS_GOING.fullmatch, clauses)) else None


def title_means_finished(title: str) -> bool | None:
    """Of a title over a group of rows, such as "Ongoing projects". None where it is about something else."""
    key = " ".join(_GROUP.sub("", next(iter(clauses_of(title)), "")).split())
    if re.fullmatch(rf"{_STOPPED}|{_GOING}|{_NOT_ENDED}", key):
        return False
    return (
        bool(re.fullmatch(r"finished|completed?|closed|done|delivered|past|abgeschlossene?|termines", key))
        or None
    )


def is_cancelled(status: str) -> bool:
    return _CANCELLED.search(word_key(status)) is not None


@lru_cache(maxsize=1024)
def means_finished(status: str) -> bool | None:
    """Whether a status says that the work was done to its end, or None if the word is not known."""
    key = re.sub(r"^[\W\d]+(?=[^\W\d])", "", word_key(status))  # As in "4 - Closed".
    if is_cancelled(status) or _NEARLY.match(key):
        return False
    if _FINISHED.match(key):
        return True
    if _RUNNING.search(key):
        return False
    return YES_NO.get(key)


def finished_statuses(statuses: Iterable[str], chosen: Collection[str] = ()) -> list[str]:
    """Those that count as finished: the `chosen` ones, or else those that say so.

    A partial effort does more harm than a project left out, so an unknown word counts only where no word
    in the column is known to mean finished.
    """
    if chosen:
        keys = set(map(folded, chosen))
        return [status for status in statuses if folded(status) in keys]
    meanings = {status: means_finished(status) for status in statuses}
    wanted = True if True in meanings.values() else None
    return [status for status, meaning in meanings.items() if meaning is wanted]
