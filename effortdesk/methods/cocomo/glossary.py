"""What each COCOMO driver means, in a manager's words, and the headings that it goes by."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Driver:
    """`also` holds other headings, parted by commas. `parts` are what an early-design driver joins."""

    code: str
    name: str
    help: str
    also: str = ""
    parts: tuple[str, ...] = ()


_EXPERIENCE = "Very low: two months or less. Nominal: a year. Very high: six years."
_ABILITY = (
    "Judge them as a team. Very low: among the weakest sixth. Nominal: average. Very high: the top tenth."
)

_DRIVERS = (
    Driver(
        "PREC",
        "Familiarity",
        "How like your earlier work this product is. Very low: nothing like it. Nominal: partly new. Extra "
        "high: thoroughly familiar.",
        "precedentedness",
    ),
    Driver(
        "FLEX",
        "Flexibility",
        "How freely the team may depart from set requirements and interfaces. Very low: not at all. "
        "Nominal: somewhat. Extra high: there are only general goals.",
        "development flexibility",
    ),
    Driver(
        "RESL",
        "Risks resolved",
        "How much of the architecture is settled and how many of the big risks are dealt with. Very low: a "
        "fifth. Nominal: over half. Extra high: all.",
        "risk resolution, architecture risk resolution",
    ),
    Driver(
        "TEAM",
        "Team cohesion",
        "How well the customer, users and developers work together. Very low: with great difficulty. "
        "Nominal: they mostly cooperate. Extra high: as one.",
    ),
    Driver(
        "PMAT",
        "Process maturity",
        "How settled your way of working is. Very low: improvised. Nominal: repeatable (CMM level 2). "
        "Extra high: measured and always improving (level 5).",
    ),
    Driver(
        "RELY",
        "Required reliability",
        "What a failure would cost. Very low: a nuisance. Nominal: a loss that can be made good. High: a "
        "large financial loss. Very high: lives.",
        "reliability, required software reliability",
    ),
    Driver(
        "DATA",
        "Database size",
        "How much data must be prepared for testing. Low: under 10 bytes for each line of code. Nominal: "
        "up to 100. Very high: over 1,000.",
        "data size",
    ),
    Driver(
        "CPLX",
        "Product complexity",
        "How intricate the logic is. Very low: simple forms and reports. Nominal: ordinary business rules. "
        "Extra high: hard real-time control or difficult mathematics.",
        "complexity",
    ),
    Driver(
        "RUSE",
        "Built for reuse",
        "How widely its parts must be reusable. Low: not at all. Nominal: within the project. Extra high: "
        "across several product lines.",
        "reusability, required reusability, developed for reusability, required reuse",
    ),
    Driver(
        "DOCU",
        "Documentation",
        "How much must be written, against what the product's life needs. Very low: far less. Nominal: "
        "just enough. Very high: far more.",
        "documentation match to life cycle needs",
    ),
    Driver(
        "TIME",
        "Processor load",
        "How much of the processor time available the product will use. Nominal: half or less. High: 70%. "
        "Extra high: 95%.",
        "execution time constraint, time constraint",
    ),
    Driver(
        "STOR",
        "Memory load",
        "How much of the memory available the product will use. Nominal: half or less. High: 70%. Extra "
        "high: 95%.",
        "main storage constraint, storage constraint, memory constraint",
    ),
    Driver(
        "PVOL",
        "Platform volatility",
        "How often the hardware and software beneath it change greatly. Low: yearly. Nominal: twice a "
        "year. Very high: every two weeks.",
        "virtual machine volatility",
    ),
    Driver("ACAP", "Analyst capability", f"The skill of those who do requirements and design. {_ABILITY}"),
    Driver("PCAP", "Programmer capability", f"The skill of those who write the code. {_ABILITY}"),
    Driver(
        "PCON",
        "Staff continuity",
        "How well the team stays together. Very low: half leave in a year. Nominal: one in eight. Very "
        "high: hardly any.",
        "personnel continuity",
    ),
    Driver(
        "APEX",
        "Application experience",
        f"How long the team has built this kind of product. {_EXPERIENCE}",
        "applications experience, domain experience",
    ),
    Driver(
        "PLEX",
        "Platform experience",
        f"How long the team has worked on this platform. {_EXPERIENCE}",
        "virtual machine experience",
    ),
    Driver(
        "LTEX",
        "Language experience",
        f"How long the team has used the language and its tools. {_EXPERIENCE}",
        "language and tool experience, programming language experience",
    ),
    Driver(
        "TOOL",
        "Tool support",
        "How much the tools do. Very low: only edit and debug. Nominal: the basics, partly joined up. Very "
        "high: the whole life cycle, well joined up.",
        "use of software tools, software tools, tool use",
    ),
    Driver(
        "SITE",
        "Team closeness",
        "How near each other the team works. Very low: in several countries. Nominal: in several cities or "
        "companies. Extra high: in one room.",
        "multisite development",
    ),
    Driver(
        "SCED",
        "Time allowed",
        "The time given, against the usual for this effort. Very low: squeezed to 75%. Nominal: the usual. "
        "Very high: stretched to 160%.",
        "required development schedule, required schedule",
    ),
    Driver(
        "TURN",
        "Turnaround time",
        "How long developers wait for a build or a run. Low: no wait. Nominal: under four hours. Very "
        "high: over twelve.",
        "computer turnaround time",
    ),
    Driver(
        "MODP",
        "Modern practices",
        "How far reviews, structured design and stepwise delivery are used. Very low: never. Nominal: "
        "sometimes. Very high: as routine.",
        "modern programming practices",
    ),
    Driver(
        "RCPX",
        "Reliability and complexity",
        "How demanding the product is, in reliability, logic, data and documents together. Extra low: very "
        "simple. Extra high: extreme in all.",
        "product reliability and complexity",
        ("RELY", "DATA", "CPLX", "DOCU"),
    ),
    Driver(
        "PDIF",
        "Platform difficulty",
        "How tight and changeable the platform is. Low: roomy and stable. Extra high: nearly full and "
        "always changing.",
        "",
        ("TIME", "STOR", "PVOL"),
    ),
    Driver(
        "PERS",
        "Staff capability",
        "The team's skill, and how well it stays together. Extra low: weak, and half leave in a year. "
        "Extra high: the best, and they stay.",
        "personnel capability, team capability",
        ("ACAP", "PCAP", "PCON"),
    ),
    Driver(
        "PREX",
        "Staff experience",
        "How long the team has known this kind of product, platform and language. Extra low: three months. "
        "Nominal: a year. Extra high: six years.",
        "personnel experience, team experience",
        ("APEX", "PLEX", "LTEX"),
    ),
    Driver(
        "FCIL",
        "Facilities",
        "How good the tools are and how easily the team can talk. Extra low: few tools, far apart. Extra "
        "high: the best tools, in one place.",
        "",
        ("TOOL", "SITE"),
    ),
)
DRIVERS = {driver.code: driver for driver in _DRIVERS}

MODE_HELP = (
    "Organic: a small team on familiar work with loose constraints. Embedded: tight constraints of hardware, "
    "rules or interfaces. Semidetached: between the two."
)
