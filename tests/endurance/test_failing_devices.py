from benchmarks.recovery import mishaps, survive
from controller.cli.demo import Demo
from tests.support.table import demo_table


def test_a_board_is_lost_and_comes_back_in_every_phase():
    with demo_table(pad="board", display="led", hands=1, ties="split") as table:
        demo = Demo(table.url, table.pin, table.daemon, table.bench, table.virtual)
        seat, phases = table.virtual.seat(2), set()
        pad, board, hung, babbling = mishaps(seat)
        slow_to_name = {"betting": hung, "exchange": babbling, "ready": pad}
        table.bench.place(2, 4)
        while "match_over" not in phases:
            phase = table.wall.phase
            if phase not in phases:
                phases.add(phase)
                faces, token = table.faces(2), table.wall.token
                survive(demo, seat, slow_to_name.get(phase, board))
                assert (table.faces(2), table.wall.token, table.locked(2)) == (faces, token, [4])
            table.press("ok" if table.wall.turn else "next", seat=table.wall.turn)
        assert len(phases) == 6
