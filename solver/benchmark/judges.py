"""What one answer to one question earns."""

from solver.benchmark.answers import read_move, read_picture
from solver.benchmark.episode import Episode
from solver.benchmark.questions import Question
from solver.benchmark.tasks import Result, Task
from solver.core.grid import cell_name
from solver.core.limits import OutOfBudget, Refusal
from solver.core.play import Outcome


def judge(question: Question, answer: object, budget: int) -> Result:
    """Raises Refusal, with the cause, at a malformed answer."""
    match question.task:
        case Task.SOLVE:
            return _judge_picture(question, answer)
        case Task.MOVE:
            return _judge_move(question, answer, budget)
        case Task.PLAY:
            return _judge_game(question, answer, budget)


def _judge_picture(question: Question, answer: object) -> Result:
    game, puzzle = question.game, question.puzzle
    brushes = game.editor.using(puzzle.record().get("colours")).brushes
    picture = read_picture(answer, puzzle.size, [brush.mark for brush in brushes])
    outcome = game.rules.outcome(puzzle, picture)
    return Result.SOLVED if outcome is Outcome.WON else Result.WRONG


def _judge_move(question: Question, answer: object, budget: int) -> Result:
    game, puzzle, view, drilling = question.game, question.puzzle, question.view, question.drilling
    move = read_move(answer, puzzle.size, [action.slug for action in drilling.actions_in(puzzle)])
    cell = move.index_in(puzzle.size)
    if view[cell] == question.solution[cell]:
        raise Refusal(f"{cell_name(move.row, move.column)} is already settled in the view")
    if not game.rules.agrees(game.rules.apply(puzzle, view, move)[cell], question.solution[cell]):
        return Result.WRONG
    try:
        proved = drilling.is_provable(puzzle, view, move, question.techniques[0], budget)
    except OutOfBudget:
        return Result.UNDECIDED
    return Result.PROVED if proved else Result.LUCKY


def _judge_game(question: Question, answer: object, budget: int) -> Result:
    if not isinstance(answer, list | tuple):
        raise Refusal('a game is a list of moves, such as [["reveal", 0, 3], "reveal B2"]')
    episode = Episode(question.puzzle.record(), budget=budget)
    for number, move in enumerate(answer, 1):
        if episode.over:
            break
        try:
            episode.make(move)
        except Refusal as refusal:
            raise Refusal(f"move {number}: {refusal}") from refusal
    return episode.result()
