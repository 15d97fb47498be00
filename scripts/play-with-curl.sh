#!/bin/bash
# Plays a game against a bot, and audits it. With `make run` going, run it from the checkout.
# It needs curl and jq, and leaves game.json and keys.json in the working directory.
set -e

# Become a guest, and sit down.
RAMI=${RAMI:-http://127.0.0.1:8000}
JSON='Content-Type: application/json'
TOKEN=$(curl -s $RAMI/v1/players -H "$JSON" -d '{"name": "Léa"}' | jq -r .token)
api() { curl -s "$RAMI/v1/$1" -H "Authorization: Bearer $TOKEN" -H "$JSON" ${2:+-d} ${2:+"$2"}; }

GAME=games/$(api games '{"level": 1, "bots": ["easy"], "options": {"bot_delay_ms": 0}}' | jq -r .id)
api $GAME | jq -c '{hand: .you.hand, discard_top}'

# Three numbers in a row win. On your turn, draw a card and discard one.
CARD=$(api $GAME/draw '{"pile": "stock"}' | jq .you.drawn)
api $GAME/discard "{\"card\": $CARD}" | jq -c '{hand: .you.hand, turn}'

# Finish the game: take a win when there is one, and otherwise keep low cards.
while VIEW=$(api $GAME); [ "$(echo "$VIEW" | jq -r .status)" = playing ]; do
  if [ "$(echo "$VIEW" | jq .turn.seat)" = 0 ]; then
    MOVE=$(api $GAME/draw '{"pile": "stock"}' | jq -c '{card: (.you.can_rami[0] // .you.hand[-1])}')
    api $GAME/discard "$MOVE" | jq -c .you.hand
  else
    api "$GAME/events?wait=30&after=$(echo "$VIEW" | jq .version)" > /dev/null
  fi
done
echo "$VIEW" | jq -c '{result, last_round}'

# Check that the server played fair, and see every hand.
api $GAME/export > game.json
api signing-keys > keys.json
PATH=$PATH:.venv/bin
rami audit game.json --keys keys.json
rami replay game.json --keys keys.json
