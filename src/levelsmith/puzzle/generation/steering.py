"""Steering a grown candidate until it has one solution, and a grade in the band asked for.

Every choice is a draw from the candidate's key, and every limit counts changes or steps and not
time, so the result is the same on any machine.
"""

import itertools
import math

import numpy as np

from levelsmith.core.errors import InputError
from levelsmith.core.randomness import below, decision_key, mix, seed_key
from levelsmith.puzzle.generation.candidates import Candidates, run_steps
from levelsmith.puzzle.generation.drafts import OWNER, RECEIVER, Draft, Drafter, Owners, sizes_of
from levelsmith.puzzle.generation.islands import has_uneven_twins
from levelsmith.puzzle.generation.motions import Tiling
from levelsmith.puzzle.generation.rivals import PROOF_STEPS, Examiner, spoilers
from levelsmith.puzzle.generation.signatures import signature_of
from levelsmith.puzzle.level import Grade
from levelsmith.puzzle.parts import Integers, Parts
from levelsmith.puzzle.settings import BANDS, Difficulty, Settings
from levelsmith.puzzle.solver.board import Board, check_pieces
from levelsmith.puzzle.solver.grading import BAND_SCORES, band_of

# One candidate may try this many changes for each purpose, and search this long for each piece.
_TRIES_TO_BALANCE_PER_CELL = 4
_TRIES_TO_MOVE = 60
_TRIES_TO_GRADE = 24
_STEPS_PER_PIECE = PROOF_STEPS * 3 // 2
# A search that runs out of steps shows no rival, so changes are then made blind: one for every few
# pieces, each among the best few cuts. After some rounds of that, cells are moved too.
_PIECES_PER_BLIND_CHANGE = 6
_BEST_BLIND_CUTS = 6
_ROUNDS_OF_CUTS_ALONE = 3
# Changes seldom shift a score by more than this, so a draft further from its band is dropped.
_SCORE_WITHIN_REACH = 4.5
# Undoing cuts lowers a score by two points or less, which leaves one this far off out of reach.
_SCORE_PAST_PRUNING = 8
# Past this many solutions, one draft counts as no worse than another.
_MANY = 48
# Only a candidate that cost this much is worth the work of asking how badly it fails.
_WORK_OF_A_DEAR_CANDIDATE = 40_000


def make_candidates(
    seed: str,
    settings: Settings,
    numbers: range,
    most_work: float = math.inf,
    *,
    is_watched: bool = False,
) -> Candidates:
    """Make consecutive candidates by the four steps, and steer them if the settings ask.

    If their work comes to more than `most_work`, some may have been given up for that alone.
    `is_watched` is for a caller that only asks how badly a failure failed. A candidate that is
    bound to fail is then left unfinished, and rivals are counted with triangles too.
    """
    made = run_steps(seed, settings, numbers)
    if not settings.steered:
        return made
    grades: list[Grade | None] = [None] * len(numbers)
    work, rivals = 0, []
    for index, number in enumerate(numbers):
        if is_watched and has_uneven_twins(settings.silhouette, settings.moves, made.parts[index]):
            continue
        key = decision_key(seed_key(seed), "puzzle.steer", number)
        steering = _Steering(settings, key, made.parts[index], most_work)
        if steered := steering.run(is_watched):
            draft, grade = steered
            made.parts[index, : len(draft.parts)] = draft.parts
            made.cuts[index], grades[index] = len(draft.cuts), grade
            if settings.difficulty in (None, grade.band):
                made.signatures[index] = signature_of(draft.parts, settings.moves)
        elif steering.work > _WORK_OF_A_DEAR_CANDIDATE and (is_watched or not settings.triangles):
            rivals.append(steering.rivals_left())
        work += steering.work
    return made._replace(grades=tuple(grades), work=work, rivals=tuple(rivals))


def _solver_board(settings: Settings) -> Board:
    board = settings.silhouette
    return Board.of(board.width, board.height, board.blocked, settings.moves)


def check_steerable(settings: Settings) -> None:
    """Refuse settings that are past the solver's limits, or that no unique level can meet."""
    try:
        check_pieces(settings.blocks)
        _solver_board(settings)
    except InputError as error:
        raise InputError(f"a unique level needs the solver, but {error}") from None
    _check_seams(settings)
    band = settings.difficulty
    if band and not _can_be_as_easy(settings.blocks, band):
        most = sum(_can_be_as_easy(blocks, band) for blocks in range(1, settings.blocks))
        raise InputError(
            f"blocks is {settings.blocks}, but no level of more than {most} is {band}; "
            "ask for fewer blocks or a harder band"
        )


def _check_seams(settings: Settings) -> None:
    """Refuse so many sliding pieces of whole cells that a rectangle must have a seam.

    A seam is an inner grid line that no piece spans, and a piece of n cells spans at most n - 1
    lines. The two sides of a seam can change places. That is a second solution unless the tiling
    repeats, and a tiling that repeats has no fewer lines to span.
    """
    board = settings.silhouette
    if settings.triangles or settings.moves != "slide" or board.blocked:
        return
    most = (board.width - 1) * (board.height - 1) + 1
    if min(board.width, board.height) > 1 and most < settings.blocks < board.area:
        raise InputError(
            f"blocks is {settings.blocks}, but on {board.name} that many sliding pieces of squares "
            f"always have several solutions; turn triangles on, or ask for {most} blocks or fewer"
        )


def _can_be_as_easy(blocks: int, band: Difficulty) -> bool:
    """Whether so many pieces allow a band. Even a player who never errs places each piece once."""
    easiest = band_of(math.log2(blocks))
    return BANDS.index(easiest) <= BANDS.index(band)


def _falls(moves: Integers, sizes: Integers) -> Integers:
    """For each move, how many more cells the piece that gives has than the piece that takes."""
    return sizes[moves[:, OWNER]] - sizes[moves[:, RECEIVER]]


class _Steering:
    """Changes one candidate, a cell or a cut at a time, until it meets the settings."""

    def __init__(self, settings: Settings, key: int, grown: Parts, most_work: float) -> None:
        self._settings, self._board = settings, _solver_board(settings)
        self._fewest_cuts, self._most_cuts = settings.cut_range
        self._drafter = Drafter(settings, grown)
        self._examiner = Examiner(self._board, self._drafter)
        self._draws = (mix(key, turn) for turn in itertools.count())
        self._most_work = most_work
        self._given_up: Draft | None = None

    @property
    def work(self) -> int:
        return self._examiner.work + self._drafter.work

    def run(self, is_watched: bool) -> tuple[Draft, Grade] | None:
        """A unique draft and its grade, which may miss the band, or None if none was found."""
        draft = self._balanced(self._drafter.grown)
        draft = draft and self._made_unique(draft)
        if draft and is_watched and (grade := self._grade_if_far_too_hard(draft)):
            return draft, grade
        draft = draft and self._with_enough_cuts(self._pruned(draft))
        return draft and self._graded(draft)

    def rivals_left(self) -> int:
        """How many separate rivals the draft still had, if `run` gave up making it unique."""
        return self._examiner.separate_rivals(self._given_up) if self._given_up else 0

    def _with_one_of(self, draft: Draft, cuts: Integers) -> Draft:
        """The draft with one of the cuts, chosen at random."""
        return self._drafter.with_cut(draft, cuts[below(next(self._draws), len(cuts))])

    def _moved(self, owners: Owners, moves: Integers) -> Owners | None:
        """The owners after one of the moves, chosen at random among those that are allowed."""
        sizes, untried = sizes_of(owners).tolist(), moves.tolist()
        while untried:
            move = untried.pop(below(next(self._draws), len(untried)))
            if after := self._drafter.moved(owners, sizes, move):
                return after
        return None

    def _balanced(self, draft: Draft) -> Draft | None:
        """Let cells flow from larger pieces to smaller, until every size is in range."""
        owners: Owners | None = draft.owners
        for _ in range(_TRIES_TO_BALANCE_PER_CELL * len(draft.owners)):
            if not owners:
                break
            sizes = sizes_of(owners)
            if all(map(self._drafter.fits, sizes.tolist())):
                return self._drafter.make(owners)
            border = self._drafter.border(owners)
            falls = _falls(border, sizes)
            owners = self._moved(owners, border[falls > 1]) or self._moved(
                owners, border[falls > 0]
            )
        return None

    def _made_unique(self, draft: Draft) -> Draft | None:
        """Spoil one rival after another: with a cut if one will do, or else by moving a cell."""
        examiner, most_steps = self._examiner, _STEPS_PER_PIECE * self._settings.blocks
        tries = long_searches = 0
        # The solutions of the draft are counted only when needed, and until then this is 0.
        solutions = 0
        finding = examiner.examine(draft)
        while not finding.unique:
            if (
                tries == _TRIES_TO_MOVE
                or examiner.steps > most_steps
                or self.work > self._most_work
            ):
                self._given_up = draft
                return None
            if not finding.rival:
                long_searches += 1
                may_move = long_searches > _ROUNDS_OF_CUTS_ALONE
                before, work = draft, self.work
                draft, solutions = self._narrowed(draft, may_move), 0
                if draft.key == before.key:
                    self._spend_steps_on(draft, most_steps, self.work - work)
                    continue
            elif len(cuts := spoilers(finding.rival, self._next_cuts(draft))):
                draft, solutions = self._with_one_of(draft, cuts), 0
            else:
                tries += 1
                solutions = solutions or examiner.count(draft, _MANY)
                trial = self._shaken(draft, finding.rival)
                after = examiner.count(trial, min(solutions + 1, _MANY))
                if after > solutions:
                    continue
                draft, solutions = trial, after
            finding = examiner.examine(draft)
        return draft

    def _spend_steps_on(self, draft: Draft, most_steps: int, work_of_narrowing: int) -> None:
        """Count the rounds that are left to a draft that cannot be narrowed, and make only one.

        They would all be alike. Their work still counts, since it guides campaigns.
        """
        examiner, work = self._examiner, self.work - work_of_narrowing
        examiner.examine(draft)
        rounds = (most_steps - examiner.steps) // PROOF_STEPS + 1
        examiner.steps += rounds * PROOF_STEPS
        examiner.work += rounds * (self.work - work)

    def _next_cuts(self, draft: Draft) -> Integers:
        return draft.open_cuts if len(draft.cuts) < self._most_cuts else draft.open_cuts[:0]

    def _narrowed(self, draft: Draft, may_move: bool) -> Draft:
        """Change a draft whose search ran out of steps, so that the next search is shorter.

        The search starts from the largest pieces, so cuts on those prune it most. When cuts are not
        enough, those pieces are given more cells.
        """
        for _ in range(1 + self._settings.blocks // _PIECES_PER_BLIND_CHANGE):
            sizes, cuts = sizes_of(draft.owners), self._next_cuts(draft)
            if len(cuts):
                ranks = np.argsort(-sizes[cuts[:, OWNER]] - sizes[cuts[:, RECEIVER]], stable=True)
                draft = self._with_one_of(draft, cuts[ranks[:_BEST_BLIND_CUTS]])
            if may_move or not len(cuts):
                border = self._drafter.border(draft.owners)
                uphill = border[_falls(border, sizes) <= 0]
                owners = self._moved(draft.owners, uphill) or draft.owners
                draft = self._drafter.make(owners, draft.cuts)
        return draft

    def _shaken(self, draft: Draft, rival: Tiling | None = None) -> Draft:
        """The draft with one cell moved, if possible so as to spoil a rival."""
        border = self._drafter.border(draft.owners)
        owners = self._moved(draft.owners, spoilers(rival, border)) if rival else None
        owners = owners or self._moved(draft.owners, border)
        return self._drafter.make(owners, draft.cuts) if owners else draft

    def _is_unique(self, draft: Draft) -> bool:
        return self._examiner.count(draft, 2) == 1

    def _pruned(self, draft: Draft, keep_band: bool = False) -> Draft:
        """Undo cuts until each one that is left is needed."""
        index = needed = 0
        # `needed` counts the cuts in a row that could not be undone.
        while needed < len(draft.cuts) and len(draft.cuts) > self._fewest_cuts:
            index %= len(draft.cuts)
            trial = self._drafter.without_cut(draft, index)
            if self._meets_settings(trial) and (not keep_band or self._is_in_band(trial)):
                draft, needed = trial, 0
            else:
                index, needed = index + 1, needed + 1
        return draft

    def _meets_settings(self, draft: Draft) -> bool:
        return len(draft.cuts) >= self._fewest_cuts and self._is_unique(draft)

    def _with_enough_cuts(self, draft: Draft) -> Draft | None:
        """Add the cuts that the settings ask for and uniqueness did not need."""
        for _ in range(self._fewest_cuts + _TRIES_TO_MOVE):
            if len(draft.cuts) >= self._fewest_cuts or not len(draft.open_cuts):
                break
            trial = self._with_one_of(draft, draft.open_cuts)
            draft = trial if self._is_unique(trial) else draft
        return draft if len(draft.cuts) >= self._fewest_cuts else None

    def _grade(self, draft: Draft) -> Grade:
        return self._examiner.grade(draft)

    def _grade_if_far_too_hard(self, draft: Draft) -> Grade | None:
        """The grade of a draft whose pruning would be dear and in vain."""
        settings = self._settings
        _, highest = BAND_SCORES[settings.difficulty or "hard"]
        is_dear = self.work > _WORK_OF_A_DEAR_CANDIDATE and len(draft.cuts) > self._fewest_cuts
        # Pieces of one cell become equal when their cuts are undone, and that may help a lot.
        if highest == math.inf or not is_dear or not settings.starts_with_pairs:
            return None
        grade = self._grade(draft)
        return grade if grade.score > highest + _SCORE_PAST_PRUNING else None

    def _is_in_band(self, draft: Draft) -> bool:
        return self._miss(self._grade(draft).band) == 0

    def _miss(self, band: Difficulty) -> int:
        """By how many bands this one is harder than the one asked for. Easier is negative."""
        return BANDS.index(band) - BANDS.index(self._settings.difficulty or band)

    def _graded(self, draft: Draft) -> tuple[Draft, Grade]:
        """Keep each change that leaves the draft unique and its score no further from the band."""
        grade = self._grade(draft)
        miss = self._miss(grade.band)
        at_best = band_of(grade.score - math.copysign(_SCORE_WITHIN_REACH, miss))
        is_out_of_reach = self._miss(at_best) * miss > 0
        if miss == 0 or is_out_of_reach:
            return draft, grade
        for turn in range(max(_TRIES_TO_GRADE, 3 * self._settings.blocks)):
            # A cut is a clue, so every second change to a draft that is too hard adds one.
            if miss > 0 and turn % 2 == 0 and len(cuts := self._next_cuts(draft)):
                trial = self._with_one_of(draft, cuts)
            else:
                trial = self._shaken(draft)
            if not self._meets_settings(trial):
                continue
            after = self._grade(trial)
            if self._miss(after.band) == 0:
                draft = self._pruned(trial, keep_band=True)
                return draft, self._grade(draft)
            is_no_further = after.score <= grade.score if miss > 0 else after.score >= grade.score
            overshoots = self._miss(after.band) * miss < 0
            if is_no_further and not overshoots:
                draft, grade = trial, after
        return draft, grade
