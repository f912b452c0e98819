"""Making a whole unit from what a player gives: either game's class fills in the other's."""

from collections.abc import Collection, Iterable
from decimal import Decimal

from rules.prices import PUBLISHED_PRICES, PriceList
from rules.reasons import Refusal
from rules.troops import Drill, FieldGrade, FieldType, Grade, Role, Trait, TroopType, Unit

_FIELD_TYPES = {
    TroopType.BLADES: FieldType.HEAVY_INFANTRY,
    TroopType.SPEARS: FieldType.HEAVY_INFANTRY,
    TroopType.PIKES: FieldType.HEAVY_INFANTRY,
    TroopType.AUXILIA: FieldType.MEDIUM_INFANTRY,
    TroopType.WARBAND: FieldType.MEDIUM_INFANTRY,
    TroopType.HORDES: FieldType.MEDIUM_INFANTRY,
    TroopType.BOWS: FieldType.BOWMEN,
    TroopType.PSILOI: FieldType.LIGHT_INFANTRY,
    TroopType.KNIGHTS: FieldType.HEAVY_CAVALRY,
    TroopType.CAVALRY: FieldType.MEDIUM_CAVALRY,
    TroopType.LIGHT_HORSE: FieldType.LIGHT_CAVALRY,
    TroopType.CAMELRY: FieldType.MEDIUM_CAVALRY,
    TroopType.ELEPHANTS: FieldType.CATAPHRACTS,
    TroopType.EXPENDABLES: FieldType.CHARIOTS,
}
_DBM_TYPES = {
    FieldType.LIGHT_INFANTRY: TroopType.PSILOI,
    FieldType.MEDIUM_INFANTRY: TroopType.AUXILIA,
    FieldType.HEAVY_INFANTRY: TroopType.BLADES,
    FieldType.BOWMEN: TroopType.BOWS,
    FieldType.LIGHT_CAVALRY: TroopType.LIGHT_HORSE,
    FieldType.MEDIUM_CAVALRY: TroopType.CAVALRY,
    FieldType.HEAVY_CAVALRY: TroopType.KNIGHTS,
    FieldType.CATAPHRACTS: TroopType.KNIGHTS,
    FieldType.CHARIOTS: TroopType.CAVALRY,
}
_BEST_FIRST = tuple(FieldGrade)


def field_type_of(
    troop_type: TroopType, grade: Grade, traits: Collection[Trait] = ()
) -> FieldType | None:
    if Trait.CHARIOTS in traits:
        return FieldType.CHARIOTS
    if troop_type is TroopType.KNIGHTS and grade is Grade.EXCEPTION:
        return FieldType.CATAPHRACTS
    if troop_type is TroopType.CAVALRY and grade is Grade.SUPERIOR:
        return FieldType.HEAVY_CAVALRY
    return _FIELD_TYPES.get(troop_type)


def field_grade_of(
    troop_type: TroopType, grade: Grade, traits: Collection[Trait] = ()
) -> FieldGrade:
    """(S) is B, (I) and hordes are D, the rest C; Roman legionaries are one better."""
    if troop_type is TroopType.HORDES:
        return FieldGrade.D
    plain = {Grade.SUPERIOR: FieldGrade.B, Grade.INFERIOR: FieldGrade.D}.get(grade, FieldGrade.C)
    return _BEST_FIRST[_BEST_FIRST.index(plain) - (Trait.LEGIONARY in traits)]


def _dbm_grade(
    field_type: FieldType | None, field_grade: FieldGrade | None, traits: Collection[Trait]
) -> Grade:
    if field_type is FieldType.CATAPHRACTS:
        return Grade.EXCEPTION
    if field_grade is None:
        return Grade.ORDINARY
    rank = _BEST_FIRST.index(field_grade) + (Trait.LEGIONARY in traits)
    return Grade.SUPERIOR if rank <= 1 else Grade.ORDINARY if rank == 2 else Grade.INFERIOR


def muster(
    key: str,
    count: int,
    troop_type: TroopType | None = None,
    grade: Grade | None = None,
    drill: Drill | None = None,
    *,
    name: str = "",
    role: Role | None = None,
    command: int = 1,
    traits: Iterable[Trait] = (),
    field_type: FieldType | None = None,
    field_grade: FieldGrade | None = None,
    price: Decimal | None = None,
    prices: PriceList = PUBLISHED_PRICES,
) -> Unit:
    """A unit with everything that was left out filled in. A typed price overrides the list."""
    marks = set(traits)
    if troop_type is None:
        if field_type is None:
            raise Refusal("Give the unit a DBM type or a Legio VI type.", field="type")
        tribal_foot = field_type is FieldType.MEDIUM_INFANTRY and Trait.TRIBAL in marks
        troop_type = TroopType.WARBAND if tribal_foot else _DBM_TYPES[field_type]
        grade = grade or _dbm_grade(field_type, field_grade, marks)
        if field_type is FieldType.CHARIOTS:
            marks.add(Trait.CHARIOTS)
    if troop_type is TroopType.WARBAND:
        marks.add(Trait.TRIBAL)
    grade = grade or Grade.ORDINARY
    drill = drill or prices.usual_drill(troop_type, grade)
    return Unit(
        key=key,
        name=name or troop_type.label.capitalize(),
        count=count,
        type=troop_type,
        grade=grade,
        drill=drill,
        field_type=field_type or field_type_of(troop_type, grade, marks),
        field_grade=field_grade or field_grade_of(troop_type, grade, marks),
        price=prices.price(troop_type, grade, drill, role, marks) if price is None else price,
        role=role,
        command=command,
        traits=tuple(sorted(marks)),
    )
