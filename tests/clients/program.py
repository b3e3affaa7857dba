"""A program on the generated Python client: python program.py API_URL APP_KEY"""

import sys
from datetime import UTC, datetime, timedelta

from heroboard_client import AuthenticatedClient, models
from heroboard_client.api.apps import put_app_board, submit_score
from heroboard_client.api.hero_board import export_board, list_records
from heroboard_client.api.matches import get_match, list_results

api = AuthenticatedClient(base_url=sys.argv[1], token=sys.argv[2])

rules = models.NewAppBoard(order=models.Better.LOW, keep=models.Keep.BEST)
board = put_app_board.sync("snake", "python", client=api, body=rules)
assert isinstance(board, models.AppBoard), board
for name, score in [("Ann", 30), ("Bo", 20), ("Ann", 10)]:
    new = models.NewScore(player=models.Holder(id=name, name=name), score=score)
    record = submit_score.sync("snake", "python", client=api, body=new)
    assert isinstance(record, models.Record) and record.rank == 1, record

page = list_records.sync(board.id, client=api, only="Bo")
assert isinstance(page, models.Records) and not page.verified, page
assert [(record.rank, record.score) for record in page.records] == [(2, 20)]
assert abs(datetime.now(UTC) - page.records[0].achieved_at) < timedelta(days=1)
file = export_board.sync(board.id, client=api)
assert isinstance(file, str) and "\r\n1,Ann,10," in file, file

results = list_results.sync(client=api, mode="versus")
assert isinstance(results, models.Matches), results
[result] = results.matches
later = models.MatchResult.from_dict(result.to_dict() | {"reason": "new", "mode": "newer"})
assert (result.reason, later.reason, later.mode) == ("completed", "new", "newer")
missing = get_match.sync("0", client=api)
assert isinstance(missing, models.ErrorBody) and missing.error.code == "match_not_found", missing
