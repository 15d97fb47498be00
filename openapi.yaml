openapi: 3.1.0
info:
  description: |
    Rami is a French children's card game about consecutive numbers.

    Get a token from `POST /v1/players`, make a table with `POST /v1/games`, then `draw` and `discard`
    on your turns. A Game's `you` lists your legal moves, and its `stream` tells you when it changes.

    - A card is always a string: "0" to "31", or "C" for the Chameleon. Seats count from 0.
    - In a request, `null` means omitted, and an unknown field is an error.
    - In answers, new fields, event types and values may appear. Ignore those that you do not know.
    - An error is a problem document (RFC 9457) with a stable `code`. A refused request changes nothing.
    - What belongs to another portal, or is private to others, answers 404.
    - After a lost answer, a 429 or a 503, send the request again with the same `Idempotency-Key`.
    - A countdown is a `deadline` less the answer's `Server-Time`. Never trust the device's clock.
  title: Rami
  version: '1'
servers:
- url: http://127.0.0.1:8000
  description: '`rami serve` on this machine'
tags:
- name: players
  description: Guests, and the players of portals.
- name: statistics
  description: What a player's games add up to.
- name: leaderboard
  description: The ratings of a portal's players.
- name: portal
  description: A portal's own policy.
- name: actions
  description: Who did what in a portal.
- name: lobby
  description: Making, finding, joining and leaving tables.
- name: moves
  description: Each answers with the game after the move.
- name: games
  description: Reading games, their records and results.
- name: coach
  description: What a player saw, missed and finds hard.
- name: events
  description: Following games as they are played.
- name: ledger
  description: Proof that no game was dropped or replaced.
- name: classes
  description: A teacher's pupils, and their tablets.
- name: tournaments
  description: Swiss tournaments, at tables of two.
- name: operations
  description: For load balancers and monitoring.
paths:
  /v1/players:
    post:
      operationId: createPlayer
      summary: Get a player and a token
      description: |-
        With no `Authorization`, makes a guest. With a portal key, makes one of the portal's players.
        A `recovery_secret` or `external_id` that is already known gives that player a fresh token.
        A portal's `name` then replaces the old one; a guest keeps theirs.
        A new guest's `alias` is in French or English, by `Accept-Language`.
      tags:
      - players
      security:
      - bearer: []
      - {}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewPlayer'
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlayerWithToken'
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    get:
      operationId: listPlayers
      summary: List your portal's players, or find one by `external_id`
      description: Staff may too. A teacher gives the `group` of one of their classes.
      tags:
      - players
      security:
      - bearer: []
      parameters:
      - in: query
        name: external_id
        description: Only the player with this id of yours.
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      - in: query
        name: group
        description: Only the players of this group.
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      - in: query
        name: limit
        description: The most players on a page.
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 100
        required: false
      - in: query
        name: cursor
        description: Send the `next_cursor` of the previous page, as it is.
        schema:
          type: string
          pattern: ^[0-9a-f]{20}$
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlayerList'
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/tokens:
    post:
      operationId: createToken
      summary: Get a fresh token for a guest who already exists
      description: It never makes a player, so a guest who was erased stays erased.
      tags:
      - players
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewToken'
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlayerWithToken'
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/Problem400'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/players/{player_id}:
    get:
      operationId: getPlayer
      summary: Get your profile, or that of one of your portal's players or your pupils
      tags:
      - players
      security:
      - bearer: []
      parameters:
      - in: path
        name: player_id
        required: true
        schema:
          type: string
          minLength: 1
        description: The player's id, or `me`.
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Player'
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    patch:
      operationId: changePlayer
      summary: Rename or ban a player, or move them to a group or a class
      tags:
      - players
      security:
      - bearer: []
      parameters:
      - in: path
        name: player_id
        required: true
        schema:
          type: string
          minLength: 1
        description: The player's id, or `me`.
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PlayerChange'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Player'
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    delete:
      operationId: erasePlayer
      summary: Erase a player
      description: |-
        By their portal, by a guest of themselves, or by a guest of their pupil. Live seats are
        forfeited, and the name, external id and tokens are deleted. Their games remain, with no name.
        A guest's class is deleted with its last teacher.
      tags:
      - players
      security:
      - bearer: []
      parameters:
      - in: path
        name: player_id
        required: true
        schema:
          type: string
          minLength: 1
        description: The player's id, or `me`.
      responses:
        '204':
          description: No Content
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/players/{player_id}/data:
    get:
      operationId: getPlayerData
      summary: Download all that is held on a player
      description: For them, their teachers, their portal and its staff. `rami audit` and `rami turns`
        read it.
      tags:
      - players
      security:
      - bearer: []
      parameters:
      - in: path
        name: player_id
        required: true
        schema:
          type: string
          minLength: 1
        description: The player's id, or `me`.
      responses:
        '200':
          description: The Player, with `type` `player`, then a line for each ended game's Export.
          content:
            application/jsonl:
              schema:
                type: string
                format: binary
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/players/{player_id}/tokens:
    delete:
      operationId: revokeTokens
      summary: Revoke all of a player's tokens
      description: Their streams and stream tickets end too.
      tags:
      - players
      security:
      - bearer: []
      parameters:
      - in: path
        name: player_id
        required: true
        schema:
          type: string
          minLength: 1
        description: The player's id, or `me`.
      responses:
        '204':
          description: No Content
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/players/{player_id}/stats:
    get:
      operationId: getPlayerStats
      summary: Get your statistics, or those of one of your portal's players or your pupils
      description: They cover the games that are still held, so deleting a game takes it out of them.
      tags:
      - statistics
      security:
      - bearer: []
      parameters:
      - in: path
        name: player_id
        required: true
        schema:
          type: string
          minLength: 1
        description: The player's id, or `me`.
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlayerStats'
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/leaderboard:
    get:
      operationId: getLeaderboard
      summary: List a portal's players by rating
      description: |-
        Only dealt games between people count, with no script, coach or bot. The portal and its staff
        see everybody, and teachers their classes. Other players see their own group, if
        `players_may.leaderboard` is on.
      tags:
      - leaderboard
      security:
      - bearer: []
      parameters:
      - in: query
        name: level
        description: The ratings from this level's games alone.
        schema:
          type: integer
          minimum: 1
          maximum: 3
        required: false
      - in: query
        name: group
        description: Only the players who are in this group now.
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      - in: query
        name: limit
        description: The most players on a page.
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 100
        required: false
      - in: query
        name: cursor
        description: Send the `next_cursor` of the previous page, as it is.
        schema:
          type: string
          pattern: ^[0-9]{1,9}_[0-9]{1,9}_-?[0-9]{1,9}_[0-9a-f]{20}$
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Leaderboard'
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/portal:
    get:
      operationId: getPortal
      summary: Get your portal's policy
      tags:
      - portal
      security:
      - bearer: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Portal'
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    patch:
      operationId: changePortal
      summary: Change your portal's policy
      description: What you leave out stays as it is, and 0 clears a number.
      tags:
      - portal
      security:
      - bearer: []
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PortalChange'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Portal'
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/actions:
    get:
      operationId: listActions
      summary: List who did what to your portal's players, games, policy and keys
      description: |-
        It holds ids only, and goes back 400 days. An action is recorded just before it is done, so one
        that an outage cut short may be listed again with its retry.
      tags:
      - actions
      security:
      - bearer: []
      parameters:
      - in: query
        name: since
        description: Only actions at or after this time.
        schema:
          type: string
          format: date-time
        required: false
      - in: query
        name: player_id
        description: Only what was done to this player, erased or not.
        schema:
          type: string
          pattern: ^[0-9a-f]{20}$
        required: false
      - in: query
        name: limit
        description: The most actions on a page.
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 100
        required: false
      - in: query
        name: cursor
        description: Send the `next_cursor` of the previous page, as it is.
        schema:
          type: string
          pattern: ^[0-9]{1,16}$
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ActionList'
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/levels:
    get:
      operationId: listLevels
      summary: List the levels and their rules
      tags:
      - lobby
      security: []
      parameters:
      - in: query
        name: limit
        description: The most levels on a page.
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 100
        required: false
      - in: query
        name: cursor
        description: Send the `next_cursor` of the previous page, as it is.
        schema:
          type: string
          pattern: ^[0-9]$
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LevelList'
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '422':
          $ref: '#/components/responses/Problem422'
  /v1/games:
    post:
      operationId: createGame
      summary: Make a table
      description: |-
        You take seat 0, bots take the last seats, and the rest stay open. The cards are dealt when the
        last seat is taken, or under `when_ready` once every player has then said that they are ready.
        A portal takes no seat, and names its players with `player_ids`.
      tags:
      - lobby
      security:
      - bearer: []
      parameters:
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewGame'
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            Location:
              description: The game's path.
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    get:
      operationId: listGames
      summary: List public tables and your own games
      description: A portal sees all of its games.
      tags:
      - lobby
      security:
      - bearer: []
      parameters:
      - in: query
        name: status
        description: Only games with this status.
        schema:
          type: string
          enum:
          - waiting
          - playing
          - ended
        required: false
      - in: query
        name: level
        description: Only games of this level.
        schema:
          type: integer
          minimum: 1
          maximum: 3
        required: false
      - in: query
        name: player_id
        description: Only games of this player, or of `me`.
        schema:
          type: string
          pattern: ^(me|[0-9a-f]{20})$
        required: false
      - in: query
        name: limit
        description: The most games on a page.
        schema:
          type: integer
          default: 20
          minimum: 1
          maximum: 100
        required: false
      - in: query
        name: cursor
        description: Send the `next_cursor` of the previous page, as it is.
        schema:
          type: string
          pattern: ^[0-9a-f]{12}[0-9a-f]{20}$
        required: false
      - in: query
        name: reference
        description: Portals only. Only games with this `reference`.
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      - in: query
        name: group
        description: Not for pupils. Only games that were made in this group.
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      - in: query
        name: visibility
        description: Only games with this visibility.
        schema:
          type: string
          enum:
          - private
          - public
        required: false
      - in: query
        name: since
        description: Only games made at or after this time.
        schema:
          type: string
          format: date-time
        required: false
      - in: query
        name: until
        description: Only games made before this time.
        schema:
          type: string
          format: date-time
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GameList'
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/games/{game_id}/join:
    post:
      operationId: joinGame
      summary: Take a seat at a public table
      description: Joining twice takes one seat.
      tags:
      - lobby
      security:
      - bearer: []
      parameters:
      - in: path
        name: game_id
        required: true
        schema:
          type: string
          pattern: ^[0-9a-f]{20}$
        description: The game's id.
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/JoinRequest'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/invites/{code}/join:
    post:
      operationId: joinByInvite
      summary: Take a seat with an invite code
      tags:
      - lobby
      security:
      - bearer: []
      parameters:
      - in: path
        name: code
        required: true
        schema:
          type: string
          minLength: 1
        description: The table's `invite_code`. Case, spaces and punctuation do not matter.
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/JoinRequest'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/quick-play:
    post:
      operationId: quickPlay
      summary: Take a seat at the next public table
      description: |-
        It is the last seat of a public table with the same settings, if there is one. Otherwise bots
        fill the open seats after 20 seconds.
      tags:
      - lobby
      security:
      - bearer: []
      parameters:
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/QuickPlay'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/games/{game_id}/rematch:
    post:
      operationId: rematch
      summary: Ask for a rematch, or accept it
      description: |-
        Makes one new game, however many players ask, with fresh cards and the next leader. The old
        game then shows its id as `rematch_id`. It is dealt once every player has said yes. This request
        is your yes, unless you send `"start": "when_ready"` and then say ready at the new table.
      tags:
      - lobby
      security:
      - bearer: []
      parameters:
      - in: path
        name: game_id
        required: true
        schema:
          type: string
          pattern: ^[0-9a-f]{20}$
        description: The game's id.
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RematchRequest'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    delete:
      operationId: declineRematch
      summary: Decline a game's rematch, or take back your yes
      description: The rematch is cancelled unless two players remain, and one of them wants it.
      tags:
      - lobby
      security:
      - bearer: []
      parameters:
      - in: path
        name: game_id
        required: true
        schema:
          type: string
          pattern: ^[0-9a-f]{20}$
        description: The game's id.
      responses:
        '204':
          description: No Content
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/games/{game_id}/draw:
    post:
      operationId: draw
      summary: Draw the top card of the stock or of the discard pile
      tags:
      - moves
      security:
      - bearer: []
      parameters:
      - in: path
        name: game_id
        required: true
        schema:
          type: string
          pattern: ^[0-9a-f]{20}$
        description: The game's id.
      - $ref: '#/components/parameters/IdempotencyKey'
      - $ref: '#/components/parameters/Prefer'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DrawRequest'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/games/{game_id}/discard:
    post:
      operationId: discard
      summary: Discard a card
      description: 'Under `declare: auto`, a discard that leaves a winning hand also lays it down.'
      tags:
      - moves
      security:
      - bearer: []
      parameters:
      - in: path
        name: game_id
        required: true
        schema:
          type: string
          pattern: ^[0-9a-f]{20}$
        description: The game's id.
      - $ref: '#/components/parameters/IdempotencyKey'
      - $ref: '#/components/parameters/Prefer'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DiscardRequest'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/games/{game_id}/rami:
    post:
      operationId: callRami
      summary: Discard a card and call Rami
      description: A false call is refused with `not_rami`. Nothing changes, and nobody else learns of
        it.
      tags:
      - moves
      security:
      - bearer: []
      parameters:
      - in: path
        name: game_id
        required: true
        schema:
          type: string
          pattern: ^[0-9a-f]{20}$
        description: The game's id.
      - $ref: '#/components/parameters/IdempotencyKey'
      - $ref: '#/components/parameters/Prefer'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DiscardRequest'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/games/{game_id}/resign:
    post:
      operationId: resign
      summary: Give up your seat, on anyone's turn
      tags:
      - moves
      security:
      - bearer: []
      parameters:
      - in: path
        name: game_id
        required: true
        schema:
          type: string
          pattern: ^[0-9a-f]{20}$
        description: The game's id.
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Change'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/games/{game_id}/leave:
    post:
      operationId: leaveGame
      summary: Leave a table that is still waiting
      description: If you made it, it is cancelled.
      tags:
      - moves
      security:
      - bearer: []
      parameters:
      - in: path
        name: game_id
        required: true
        schema:
          type: string
          pattern: ^[0-9a-f]{20}$
        description: The game's id.
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Change'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/games/{game_id}/ready:
    post:
      operationId: sayReady
      summary: Agree to the deal, at a full `when_ready` table
      description: |-
        The cards are dealt when the last player is ready. Saying it twice changes nothing. Except at a
        rematch, a change of seats clears everyone's readiness: say it again, with fresh entropy.
      tags:
      - moves
      security:
      - bearer: []
      parameters:
      - in: path
        name: game_id
        required: true
        schema:
          type: string
          pattern: ^[0-9a-f]{20}$
        description: The game's id.
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReadyRequest'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/games/{game_id}/start:
    post:
      operationId: startGame
      summary: Stop waiting, and give the open seats to bots
      description: |-
        For the table's creator or its portal. For anyone seated at a quick-play table, at a public one
        whose creator is not online, or at one that somebody has dropped out of since it was full.
      tags:
      - moves
      security:
      - bearer: []
      parameters:
      - in: path
        name: game_id
        required: true
        schema:
          type: string
          pattern: ^[0-9a-f]{20}$
        description: The game's id.
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/StartRequest'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/games/{game_id}/cancel:
    post:
      operationId: cancelGame
      summary: End a game with no winner
      description: For its portal, at any time.
      tags:
      - moves
      security:
      - bearer: []
      parameters:
      - in: path
        name: game_id
        required: true
        schema:
          type: string
          pattern: ^[0-9a-f]{20}$
        description: The game's id.
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Change'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/games/{game_id}:
    get:
      operationId: getGame
      summary: Get a game as you may see it
      tags:
      - games
      security:
      - bearer: []
      parameters:
      - in: path
        name: game_id
        required: true
        schema:
          type: string
          pattern: ^[0-9a-f]{20}$
        description: The game's id.
      - in: query
        name: as_seat
        description: Look through this seat's eyes. Portals, or teachers after the end.
        schema:
          type: integer
          minimum: 0
          maximum: 3
        required: false
      - in: query
        name: at
        description: 'A past version: the game as you saw it then.'
        schema:
          type: integer
          minimum: 1
          maximum: 2147483647
        required: false
      - $ref: '#/components/parameters/IfNoneMatch'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            ETag:
              description: Send it as `If-None-Match`.
              schema:
                type: string
        '304':
          description: Unchanged
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            ETag:
              description: Send it as `If-None-Match`.
              schema:
                type: string
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    delete:
      operationId: deleteGame
      summary: Delete one of your portal's ended games
      description: |-
        It then answers 404 everywhere, and leaves its players' statistics. Until its result is filed
        and its webhooks are delivered or given up, this answers 409 `game_not_settled`.
      tags:
      - games
      security:
      - bearer: []
      parameters:
      - in: path
        name: game_id
        required: true
        schema:
          type: string
          pattern: ^[0-9a-f]{20}$
        description: The game's id.
      responses:
        '204':
          description: No Content
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/games/{game_id}/export:
    get:
      operationId: exportGame
      summary: Get the signed record of an ended game
      description: Anyone can check it offline with `rami audit`.
      tags:
      - games
      security:
      - bearer: []
      parameters:
      - in: path
        name: game_id
        required: true
        schema:
          type: string
          pattern: ^[0-9a-f]{20}$
        description: The game's id.
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Export'
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            Content-Disposition:
              description: A file name.
              schema:
                type: string
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/signing-keys:
    get:
      operationId: listSigningKeys
      summary: Get the public keys that sign exports, as a JWK Set
      tags:
      - games
      security: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SigningKeys'
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '422':
          $ref: '#/components/responses/Problem422'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/results:
    get:
      operationId: listResults
      summary: Catch up on your portal's ended games
      description: Each item is the `data` of a `game.ended` webhook. The cursor misses none.
      tags:
      - games
      security:
      - bearer: []
      parameters:
      - in: query
        name: limit
        description: The most results on a page.
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 100
        required: false
      - in: query
        name: cursor
        description: Send the `next_cursor` of the previous page, as it is.
        schema:
          type: string
          pattern: ^[0-9]{1,16}$
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ResultList'
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/games/{game_id}/hint:
    post:
      operationId: askForHint
      summary: Ask what to draw or discard
      description: |-
        On your turn, at a table with `options.coach`. The answer is in `you.hint`, and follows from
        your own view alone. Others see only a `hinted` event, once for a decision. The clock runs on.
      tags:
      - coach
      security:
      - bearer: []
      parameters:
      - in: path
        name: game_id
        required: true
        schema:
          type: string
          pattern: ^[0-9a-f]{20}$
        description: The game's id.
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Change'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/games/{game_id}/review:
    get:
      operationId: reviewGame
      summary: Get the coach's verdicts on your decisions
      description: |-
        For any game, live or ended. It judges number order, never tactics, and only from what your
        seat could see. Timeouts and hinted decisions have no verdict. A portal gives `as_seat`, and so
        does a teacher once the game has ended.
      tags:
      - coach
      security:
      - bearer: []
      parameters:
      - in: path
        name: game_id
        required: true
        schema:
          type: string
          pattern: ^[0-9a-f]{20}$
        description: The game's id.
      - in: query
        name: as_seat
        description: Look through this seat's eyes. Portals, or teachers after the end.
        schema:
          type: integer
          minimum: 0
          maximum: 3
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Review'
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/players/{player_id}/progress:
    get:
      operationId: getPlayerProgress
      summary: Get your progress in each skill, or that of one of your portal's players or your pupils
      description: It covers the ended games that are still held, practice included, but none with `deals`.
      tags:
      - coach
      security:
      - bearer: []
      parameters:
      - in: path
        name: player_id
        required: true
        schema:
          type: string
          minLength: 1
        description: The player's id, or `me`.
      - in: query
        name: since
        description: Only games that ended at or after this time.
        schema:
          type: string
          format: date-time
        required: false
      - in: query
        name: until
        description: Only games that ended before this time.
        schema:
          type: string
          format: date-time
        required: false
      - in: query
        name: level
        description: Only games of this level.
        schema:
          type: integer
          minimum: 1
          maximum: 3
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Progress'
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/games/{game_id}/events:
    get:
      operationId: listEvents
      summary: List a game's events, or wait for the next
      description: |-
        Every viewer gets every event. Cards that you may not see are null until the game has ended.
        With `wait`, the answer comes with the next event, or empty when the time is up.
        `version_conflict` means that you wait beyond the end of the log: fetch the game again.
      tags:
      - events
      security:
      - bearer: []
      parameters:
      - in: path
        name: game_id
        required: true
        schema:
          type: string
          pattern: ^[0-9a-f]{20}$
        description: The game's id.
      - in: query
        name: as_seat
        description: Look through this seat's eyes. Portals, or teachers after the end.
        schema:
          type: integer
          minimum: 0
          maximum: 3
        required: false
      - in: query
        name: after
        description: Only events after this version.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: wait
        description: Seconds to wait if there are none yet.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 30
        required: false
      - in: query
        name: limit
        description: The most events on a page.
        schema:
          type: integer
          default: 1000
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: cursor
        description: Send the `next_cursor` of the previous page, as it is. It replaces `after`.
        schema:
          type: string
          pattern: ^[0-9]{1,9}$
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EventList'
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/games/{game_id}/stream:
    get:
      operationId: streamEvents
      summary: Follow a game as Server-Sent Events
      description: |-
        Each Event is an unnamed message whose id is its version. With `include=game`, a message named
        `game` holds the Game. With `include=game,presence`, one named `presence` holds the
        PresenceList, at once and whenever it changes. A comment comes after 15 seconds of silence.

        The stream can close at any time: reconnect with `Last-Event-ID`, and you miss nothing.
        After `ended` it closes, and reconnecting gets 204, which stops an `EventSource`.
        `version_conflict` means that you resume beyond the end of the log: fetch the game again.
      tags:
      - events
      security:
      - bearer: []
      - ticket: []
      parameters:
      - in: path
        name: game_id
        required: true
        schema:
          type: string
          pattern: ^[0-9a-f]{20}$
        description: The game's id.
      - in: query
        name: after
        description: Only events after this version. `Last-Event-ID` replaces it.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: include
        description: Also send the Game after each batch, or who is online when that changes.
        schema:
          type: string
          enum:
          - game
          - presence
          - game,presence
          - presence,game
        required: false
      - in: query
        name: ticket
        description: From `stream-tickets`, in place of `Authorization`.
        schema:
          type: string
        required: false
      - $ref: '#/components/parameters/LastEventId'
      responses:
        '200':
          description: Server-Sent Events, until the game ends
          content:
            text/event-stream:
              example: |+
                id: 5
                data: {"version":5,"type":"drew","at":"2026-01-01T12:00:00.000Z","data":{"seat":0,"pile":"stock","card":"1"},"hash":"08bd0c9b0b6f39beb9d4658d4f5182cfb04409a3ce4ee9c42d2a850be3657663"}

                event: game
                data: {"id":"5f0c9a7e21b84d36c0de","version":5,…}

          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '204':
          description: The game has ended, and you have all of its events
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/games/{game_id}/presence:
    get:
      operationId: getPresence
      summary: See which of a game's seats are online
      description: Ten minutes after the game has ended, its players get `game_over`. Its portal may always
        ask.
      tags:
      - events
      security:
      - bearer: []
      parameters:
      - in: path
        name: game_id
        required: true
        schema:
          type: string
          pattern: ^[0-9a-f]{20}$
        description: The game's id.
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PresenceList'
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/games/{game_id}/stream-tickets:
    post:
      operationId: createStreamTicket
      summary: Get a stream's address for `EventSource`, which cannot send headers
      description: The ticket only reads, only this game, and only as you. It ends with the token that
        got it.
      tags:
      - events
      security:
      - bearer: []
      parameters:
      - in: path
        name: game_id
        required: true
        schema:
          type: string
          pattern: ^[0-9a-f]{20}$
        description: The game's id.
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StreamTicket'
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/players/me/stream:
    get:
      operationId: streamMyGames
      summary: Follow all of your games on one stream
      description: |-
        A message named `game` holds a Game: one for each of your live games at once, and again whenever
        one changes, ends, gets a rematch or newly seats you. One named `synced` says that the live
        games have all been sent. After a break, just connect again, and fetch any game that you knew
        and that has not come by `synced`: it ended meanwhile.
      tags:
      - events
      security:
      - bearer: []
      - ticket: []
      parameters:
      - in: query
        name: ticket
        description: From `stream-tickets`, in place of `Authorization`.
        schema:
          type: string
        required: false
      responses:
        '200':
          description: Server-Sent Events
          content:
            text/event-stream:
              example: |+
                event: game
                data: {"id":…}

          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/players/me/stream-tickets:
    post:
      operationId: createMyStreamTicket
      summary: Get the address of your own stream for `EventSource`
      description: The ticket only reads that stream. It ends with the token that got it.
      tags:
      - events
      security:
      - bearer: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StreamTicket'
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/ledger/checkpoint:
    get:
      operationId: getLedgerCheckpoint
      summary: Get a signed checkpoint of your portal's ledger
      description: Keep it. `rami audit --checkpoint` then shows whether a game before it was removed
        or changed.
      tags:
      - ledger
      security:
      - bearer: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Checkpoint'
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/ledger/bundle:
    get:
      operationId: getLedgerBundle
      summary: Download a run of your portal's ledger, with every game's export
      description: It is in JSON Lines, and gzipped if `Accept-Encoding` allows. `rami audit` reads either.
      tags:
      - ledger
      security:
      - bearer: []
      parameters:
      - in: query
        name: since
        description: Only entries recorded at or after this time.
        schema:
          type: string
          format: date-time
        required: false
      - in: query
        name: until
        description: Only entries recorded before this time.
        schema:
          type: string
          format: date-time
        required: false
      - in: query
        name: after
        description: Only entries after this `sequence`. Not with `since`.
        schema:
          type: integer
          minimum: 0
          maximum: 9007199254740991
        required: false
      responses:
        '200':
          description: A checkpoint, a line for each entry with its `export`, and a checkpoint.
          content:
            application/jsonl:
              schema:
                type: string
                format: binary
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/classes:
    post:
      operationId: createClass
      summary: Make a class
      description: A guest becomes its teacher, and then adds pupils. A portal makes one of its groups
        a class.
      tags:
      - classes
      security:
      - bearer: []
      parameters:
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewClass'
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Class'
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    get:
      operationId: listClasses
      summary: List the classes that you teach
      description: A portal and its staff get all of the portal's.
      tags:
      - classes
      security:
      - bearer: []
      parameters:
      - in: query
        name: limit
        description: The most on a page.
        schema:
          type: integer
          default: 20
          minimum: 1
          maximum: 50
        required: false
      - in: query
        name: cursor
        description: Send the `next_cursor` of the previous page, as it is.
        schema:
          type: string
          pattern: ^[0-9a-f]{20}$
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ClassList'
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/classes/join:
    post:
      operationId: joinClass
      summary: Pair a device, or become a teacher, with a code
      description: A device needs no `Authorization`. A teacher's code needs a player's token, and works
        once.
      tags:
      - classes
      security:
      - bearer: []
      - {}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ClassJoinRequest'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ClassJoined'
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/classes/{class_id}:
    get:
      operationId: getClass
      summary: Get a class, as its teacher, device, portal or staff
      tags:
      - classes
      security:
      - bearer: []
      parameters:
      - in: path
        name: class_id
        required: true
        schema:
          type: string
          pattern: ^[0-9a-f]{20}$
        description: The class's id.
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Class'
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    patch:
      operationId: changeClass
      summary: Change a class's name, settings or teachers
      tags:
      - classes
      security:
      - bearer: []
      parameters:
      - in: path
        name: class_id
        required: true
        schema:
          type: string
          pattern: ^[0-9a-f]{20}$
        description: The class's id.
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ClassChange'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Class'
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    delete:
      operationId: deleteClass
      summary: Delete a class, for good
      description: |-
        By a guest who teaches it, or by its portal. Its pupils are erased at once. Its games and
        tournaments are stopped and deleted, the last of them shortly after the answer.
      tags:
      - classes
      security:
      - bearer: []
      parameters:
      - in: path
        name: class_id
        required: true
        schema:
          type: string
          pattern: ^[0-9a-f]{20}$
        description: The class's id.
      responses:
        '204':
          description: No Content
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/classes/{class_id}/pupils:
    post:
      operationId: addPupils
      summary: Add pupils to a guest's class
      description: All of them, or none if the class would be too full. They come last in `pupils`.
      tags:
      - classes
      security:
      - bearer: []
      parameters:
      - in: path
        name: class_id
        required: true
        schema:
          type: string
          pattern: ^[0-9a-f]{20}$
        description: The class's id.
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewPupils'
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Class'
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/classes/{class_id}/pupils/{player_id}/tokens:
    post:
      operationId: createPupilToken
      summary: Get a pupil's token, as one of the class's devices
      description: It lasts 12 hours, or until the devices are cut off or the pupil leaves the class.
      tags:
      - classes
      security:
      - bearer: []
      parameters:
      - in: path
        name: class_id
        required: true
        schema:
          type: string
          pattern: ^[0-9a-f]{20}$
        description: The class's id.
      - in: path
        name: player_id
        required: true
        schema:
          type: string
          minLength: 1
        description: The player's id, or `me`.
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlayerWithToken'
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/classes/{class_id}/codes:
    post:
      operationId: createClassCode
      summary: Get a code for tablets, or for a colleague
      description: One code pairs any number of devices. A teacher's works once.
      tags:
      - classes
      security:
      - bearer: []
      parameters:
      - in: path
        name: class_id
        required: true
        schema:
          type: string
          pattern: ^[0-9a-f]{20}$
        description: The class's id.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewClassCode'
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ClassCode'
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/classes/{class_id}/devices:
    delete:
      operationId: cutOffDevices
      summary: Cut off all of a class's devices
      description: Their codes end too, and so do the pupils' tokens that they got.
      tags:
      - classes
      security:
      - bearer: []
      parameters:
      - in: path
        name: class_id
        required: true
        schema:
          type: string
          pattern: ^[0-9a-f]{20}$
        description: The class's id.
      responses:
        '204':
          description: No Content
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/classes/{class_id}/progress:
    get:
      operationId: getClassProgress
      summary: Get each pupil's progress in each skill
      description: |-
        With `Accept: text/csv` it is for a spreadsheet: in French with semicolons, or in English with
        commas if `Accept-Language` prefers it.
      tags:
      - classes
      security:
      - bearer: []
      parameters:
      - in: path
        name: class_id
        required: true
        schema:
          type: string
          pattern: ^[0-9a-f]{20}$
        description: The class's id.
      - in: query
        name: since
        description: Only games that ended at or after this time.
        schema:
          type: string
          format: date-time
        required: false
      - in: query
        name: until
        description: Only games that ended before this time.
        schema:
          type: string
          format: date-time
        required: false
      - in: query
        name: level
        description: Only games of this level.
        schema:
          type: integer
          minimum: 1
          maximum: 3
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ClassProgress'
            text/csv:
              schema:
                type: string
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/tournaments:
    post:
      operationId: createTournament
      summary: Make a tournament
      description: |-
        You organise it and do not play. Players join with its `invite_code`, and a portal may also
        name them with `player_ids`. It waits for `start`, for up to a week.
      tags:
      - tournaments
      security:
      - bearer: []
      parameters:
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewTournament'
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            Location:
              description: The tournament's path.
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    get:
      operationId: listTournaments
      summary: List the tournaments that you organise or play in
      description: Teachers and pupils also see their class's. A portal and its staff see all of the portal's.
      tags:
      - tournaments
      security:
      - bearer: []
      parameters:
      - in: query
        name: status
        description: Only those with this status.
        schema:
          type: string
          enum:
          - waiting
          - playing
          - ended
        required: false
      - in: query
        name: player_id
        description: Not for pupils. Only this player's.
        schema:
          type: string
          pattern: ^[0-9a-f]{20}$
        required: false
      - in: query
        name: limit
        description: The most on a page.
        schema:
          type: integer
          default: 20
          minimum: 1
          maximum: 100
        required: false
      - in: query
        name: cursor
        description: Send the `next_cursor` of the previous page, as it is.
        schema:
          type: string
          pattern: ^[0-9a-f]{12}[0-9a-f]{20}$
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TournamentList'
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/tournaments/join:
    post:
      operationId: joinTournament
      summary: Join a tournament with its code
      description: Joining twice counts once. A latecomer plays from the next round.
      tags:
      - tournaments
      security:
      - bearer: []
      parameters:
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/JoinTournament'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/tournaments/{tournament_id}/join:
    post:
      operationId: enterTournament
      summary: Join your class's tournament
      description: It needs no code. Nor does coming back to one that you have left.
      tags:
      - tournaments
      security:
      - bearer: []
      parameters:
      - in: path
        name: tournament_id
        required: true
        schema:
          type: string
          pattern: ^[0-9a-f]{20}$
        description: The tournament's id.
      - $ref: '#/components/parameters/IdempotencyKey'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/tournaments/{tournament_id}:
    get:
      operationId: getTournament
      summary: Get a tournament, with its pairings and standings
      tags:
      - tournaments
      security:
      - bearer: []
      parameters:
      - in: path
        name: tournament_id
        required: true
        schema:
          type: string
          pattern: ^[0-9a-f]{20}$
        description: The tournament's id.
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    delete:
      operationId: deleteTournament
      summary: Delete an ended tournament
      description: |-
        For its organiser or its portal. Its games stay. Until its webhook is delivered or given up,
        this answers 409 `game_not_settled`.
      tags:
      - tournaments
      security:
      - bearer: []
      parameters:
      - in: path
        name: tournament_id
        required: true
        schema:
          type: string
          pattern: ^[0-9a-f]{20}$
        description: The tournament's id.
      responses:
        '204':
          description: No Content
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/tournaments/{tournament_id}/start:
    post:
      operationId: startTournament
      summary: Start a tournament
      description: For its organiser or its portal. Each later round follows by itself, once every game
        is over.
      tags:
      - tournaments
      security:
      - bearer: []
      parameters:
      - in: path
        name: tournament_id
        required: true
        schema:
          type: string
          pattern: ^[0-9a-f]{20}$
        description: The tournament's id.
      - $ref: '#/components/parameters/IdempotencyKey'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/tournaments/{tournament_id}/next-round:
    post:
      operationId: nextRound
      summary: Cut a slow round short, or end a pause
      description: |-
        For the organiser or the portal. The round's games are stopped and scored, and the next round
        follows in a moment. Naming a round that is already over changes nothing.
      tags:
      - tournaments
      security:
      - bearer: []
      parameters:
      - in: path
        name: tournament_id
        required: true
        schema:
          type: string
          pattern: ^[0-9a-f]{20}$
        description: The tournament's id.
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NextRound'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/tournaments/{tournament_id}/finish:
    post:
      operationId: finishTournament
      summary: Finish a tournament now, on the rounds that are over
      description: For its organiser or its portal. The open round is dropped, and its games are cancelled.
      tags:
      - tournaments
      security:
      - bearer: []
      parameters:
      - in: path
        name: tournament_id
        required: true
        schema:
          type: string
          pattern: ^[0-9a-f]{20}$
        description: The tournament's id.
      - $ref: '#/components/parameters/IdempotencyKey'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/tournaments/{tournament_id}/players/{player_id}:
    patch:
      operationId: changeEntrant
      summary: Rename or rest an entrant
      description: For the organiser or the portal. A name can also be changed after the end.
      tags:
      - tournaments
      security:
      - bearer: []
      parameters:
      - in: path
        name: tournament_id
        required: true
        schema:
          type: string
          pattern: ^[0-9a-f]{20}$
        description: The tournament's id.
      - in: path
        name: player_id
        required: true
        schema:
          type: string
          minLength: 1
        description: The player's id, or `me`.
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/EntrantChange'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    delete:
      operationId: removeEntrant
      summary: Take an entrant out for good
      description: |-
        For the organiser or the portal. They lose any game that they are in, rank last, and can
        neither see the tournament nor join it again.
      tags:
      - tournaments
      security:
      - bearer: []
      parameters:
      - in: path
        name: tournament_id
        required: true
        schema:
          type: string
          pattern: ^[0-9a-f]{20}$
        description: The tournament's id.
      - in: path
        name: player_id
        required: true
        schema:
          type: string
          minLength: 1
        description: The player's id, or `me`.
      responses:
        '204':
          description: No Content
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/tournaments/{tournament_id}/leave:
    post:
      operationId: leaveTournament
      summary: Leave a tournament
      description: You lose any game that you are in, and keep your points. The code lets you back in.
      tags:
      - tournaments
      security:
      - bearer: []
      parameters:
      - in: path
        name: tournament_id
        required: true
        schema:
          type: string
          pattern: ^[0-9a-f]{20}$
        description: The tournament's id.
      - $ref: '#/components/parameters/IdempotencyKey'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/tournaments/{tournament_id}/cancel:
    post:
      operationId: cancelTournament
      summary: Cancel a tournament and its live games
      description: For its organiser or its portal. The standings stay as they were, with no winner.
      tags:
      - tournaments
      security:
      - bearer: []
      parameters:
      - in: path
        name: tournament_id
        required: true
        schema:
          type: string
          pattern: ^[0-9a-f]{20}$
        description: The tournament's id.
      - $ref: '#/components/parameters/IdempotencyKey'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/tournaments/{tournament_id}/stream:
    get:
      operationId: streamTournament
      summary: Follow a tournament as Server-Sent Events
      description: |-
        A message named `tournament` holds the Tournament, with the latest round's pairings only. Its id
        is the version. Other players' joins and scores are gathered, for up to 30 s in a large field.
        After the end the stream closes, and reconnecting with that `Last-Event-ID` gets 204,
        which stops an `EventSource`.
      tags:
      - tournaments
      security:
      - bearer: []
      - ticket: []
      parameters:
      - in: path
        name: tournament_id
        required: true
        schema:
          type: string
          pattern: ^[0-9a-f]{20}$
        description: The tournament's id.
      - in: query
        name: ticket
        description: From `stream-tickets`, in place of `Authorization`.
        schema:
          type: string
        required: false
      - $ref: '#/components/parameters/LastEventId'
      responses:
        '200':
          description: Server-Sent Events, until the tournament ends
          content:
            text/event-stream:
              example: |+
                event: tournament
                id: 7
                data: {"id":…}

          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '204':
          description: The tournament has ended, and you have been sent that
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/tournaments/{tournament_id}/stream-tickets:
    post:
      operationId: createTournamentStreamTicket
      summary: Get the address of a tournament's stream for `EventSource`
      description: The ticket only reads that stream. It ends with the token that got it.
      tags:
      - tournaments
      security:
      - bearer: []
      parameters:
      - in: path
        name: tournament_id
        required: true
        schema:
          type: string
          pattern: ^[0-9a-f]{20}$
        description: The tournament's id.
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StreamTicket'
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /healthz:
    get:
      operationId: getHealth
      summary: Is this process alive?
      tags:
      - operations
      security: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
  /readyz:
    get:
      operationId: getReadiness
      summary: Can this process take moves?
      description: Answers 503 while Redis is away or full. Otherwise it also tells how safe games are.
      tags:
      - operations
      security: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Readiness'
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '503':
          $ref: '#/components/responses/Problem503'
  /metrics:
    get:
      operationId: getMetrics
      summary: Get Prometheus metrics, added up over all processes
      tags:
      - operations
      security:
      - metrics: []
      responses:
        '200':
          description: OK
          content:
            text/plain:
              schema:
                type: string
          headers:
            Server-Time:
              $ref: '#/components/headers/Server-Time'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Problem401'
        '404':
          $ref: '#/components/responses/Problem404'
        '503':
          $ref: '#/components/responses/Problem503'
webhooks:
  game:
    post:
      operationId: receiveWebhook
      security: []
      summary: A portal's game started, finished a round, ended, or waits for a player
      description: Signed by Standard Webhooks. At least once, and in order within a game.
      parameters:
      - in: header
        name: webhook-id
        description: 'The same on every retry: use it to drop repeats.'
        required: true
        schema:
          type: string
      - in: header
        name: webhook-timestamp
        description: When this try was sent, in seconds since 1970.
        required: true
        schema:
          type: string
      - in: header
        name: webhook-signature
        description: Check it with a Standard Webhooks library and your `webhook_secret`.
        required: true
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Webhook'
      responses:
        2XX:
          description: Received. Any other answer is tried again.
  tournament:
    post:
      operationId: receiveTournamentWebhook
      security: []
      summary: A tournament that the portal itself made has ended
      description: Signed by Standard Webhooks, and sent at least once.
      parameters:
      - in: header
        name: webhook-id
        description: 'The same on every retry: use it to drop repeats.'
        required: true
        schema:
          type: string
      - in: header
        name: webhook-timestamp
        description: When this try was sent, in seconds since 1970.
        required: true
        schema:
          type: string
      - in: header
        name: webhook-signature
        description: Check it with a Standard Webhooks library and your `webhook_secret`.
        required: true
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TournamentWebhook'
      responses:
        2XX:
          description: Received. Any other answer is tried again.
components:
  schemas:
    SeatSummary:
      type: object
      properties:
        seat:
          type: integer
          description: Counted from 0.
        kind:
          type: string
          description: 'Today one of: human, bot, open.'
          x-extensible-enum:
          - human
          - bot
          - open
        player_id:
          type:
          - string
          - 'null'
          description: For a human.
        external_id:
          type:
          - string
          - 'null'
          description: Shown only to the portal.
        difficulty:
          type:
          - string
          - 'null'
          description: 'For a bot. Today one of: easy, normal, hard.'
          x-extensible-enum:
          - easy
          - normal
          - hard
        points:
          type: integer
          description: Rounds won.
        out:
          type: boolean
          description: The seat has forfeited, and is skipped.
      required:
      - difficulty
      - external_id
      - kind
      - out
      - player_id
      - points
      - seat
    LastRound:
      type: object
      properties:
        round:
          type: integer
          description: Counted from 1.
        winner:
          type:
          - integer
          - 'null'
          description: A seat, or null after a stalemate.
        runs:
          type:
          - array
          - 'null'
          description: The winning hand.
          items:
            type: array
            items:
              type: string
        chameleon_as:
          type:
          - integer
          - 'null'
          description: The number that the Chameleon stood for.
      required:
      - chameleon_as
      - round
      - runs
      - winner
    Result:
      type: object
      properties:
        winner:
          type:
          - integer
          - 'null'
          description: A seat.
        reason:
          type: string
          description: 'Today one of: points, forfeit, stalemate, abandoned, cancelled.'
          x-extensible-enum:
          - points
          - forfeit
          - stalemate
          - abandoned
          - cancelled
      required:
      - reason
      - winner
    WaitingTurn:
      type: object
      properties:
        seat:
          type: integer
          description: Whose turn it is.
        player_id:
          type: string
          description: The player in that seat.
        external_id:
          type:
          - string
          - 'null'
          description: The portal's own id for them.
        deadline:
          type:
          - string
          - 'null'
          description: Null when untimed.
          format: date-time
      required:
      - deadline
      - external_id
      - player_id
      - seat
    GameSummary:
      type: object
      properties:
        game_id:
          type: string
          description: The game's id.
        version:
          type: integer
          description: The version described.
        reference:
          type:
          - string
          - 'null'
          description: The portal's own id for the game.
        group:
          type:
          - string
          - 'null'
          description: The group in which it was made, wherever its players are now.
        tournament_id:
          type:
          - string
          - 'null'
          description: The tournament that made it.
        rematch_of:
          type:
          - string
          - 'null'
          description: The game that it follows.
        creator_id:
          type:
          - string
          - 'null'
          description: The player who made it or its tournament, unless that is a class's. Not a portal.
        level:
          type: integer
          description: See `/v1/levels`.
        scripted:
          type: boolean
          description: 'Its creator chose the cards, or it is for practice: do not rank it.'
        started_at:
          type:
          - string
          - 'null'
          description: When the first cards were dealt.
          format: date-time
        ended_at:
          type:
          - string
          - 'null'
          description: When the game ended.
          format: date-time
        seats:
          type: array
          description: In playing order.
          items:
            $ref: '#/components/schemas/SeatSummary'
        last_round:
          description: How the latest finished round ended.
          anyOf:
          - $ref: '#/components/schemas/LastRound'
          - type: 'null'
        result:
          description: How the game ended.
          anyOf:
          - $ref: '#/components/schemas/Result'
          - type: 'null'
        turn:
          description: Only in `turn.waiting`.
          $ref: '#/components/schemas/WaitingTurn'
      required:
      - creator_id
      - ended_at
      - game_id
      - group
      - last_round
      - level
      - reference
      - rematch_of
      - result
      - scripted
      - seats
      - started_at
      - tournament_id
      - version
    Webhook:
      type: object
      properties:
        type:
          type: string
          description: 'Today one of: game.started, round.ended, game.ended, turn.waiting.'
          x-extensible-enum:
          - game.started
          - round.ended
          - game.ended
          - turn.waiting
        timestamp:
          type: string
          description: When it happened.
          format: date-time
        data:
          description: The game at that moment.
          $ref: '#/components/schemas/GameSummary'
      required:
      - data
      - timestamp
      - type
      examples:
      - type: game.ended
        timestamp: '2026-01-01T12:00:00.000Z'
        data:
          game_id: 5f0c9a7e21b84d36c0de
          version: 6
          reference: null
          group: null
          tournament_id: null
          rematch_of: null
          creator_id: null
          level: 1
          scripted: false
          started_at: '2026-01-01T12:00:00.000Z'
          ended_at: '2026-01-01T12:00:00.000Z'
          seats:
          - seat: 0
            kind: human
            player_id: 9b1d44c07a3e5f28ab61
            external_id: null
            difficulty: null
            points: 0
            out: true
          - seat: 1
            kind: bot
            player_id: null
            external_id: null
            difficulty: normal
            points: 0
            out: false
          last_round: null
          result:
            winner: 1
            reason: forfeit
    StandingSummary:
      type: object
      properties:
        rank:
          type: integer
          description: Counted from 1. Players who are level on merit share one.
        player_id:
          type: string
          description: The player.
        external_id:
          type:
          - string
          - 'null'
          description: Shown only to the portal.
        points:
          type: number
          description: 1 for a win, 0.5 for a draw.
        tie_break:
          type:
          - string
          - 'null'
          description: 'What puts them behind the rank above, if points do not: a game lost to a player
            who is level, weaker opponents, having come to no game, or having been removed. Today one
            of: head_to_head, opponents, absent, removed.'
          x-extensible-enum:
          - head_to_head
          - opponents
          - absent
          - removed
        left:
          type: boolean
          description: They left, or were removed, banned or erased, and are paired no more.
      required:
      - external_id
      - left
      - player_id
      - points
      - rank
      - tie_break
    TournamentResult:
      type: object
      properties:
        winner_id:
          type:
          - string
          - 'null'
          description: Whoever is first alone, if it was completed and they scored.
        reason:
          type: string
          description: 'Why it ended. Today one of: completed, cancelled, abandoned.'
          x-extensible-enum:
          - completed
          - cancelled
          - abandoned
      required:
      - reason
      - winner_id
    TournamentSummary:
      type: object
      properties:
        tournament_id:
          type: string
          description: The tournament's id.
        reference:
          type:
          - string
          - 'null'
          description: Your own id for it.
        level:
          type: integer
          description: The level of its games.
        round:
          type:
          - integer
          - 'null'
          description: The last round that was played.
        standings:
          type: array
          description: Best first.
          items:
            $ref: '#/components/schemas/StandingSummary'
        result:
          description: How it ended.
          $ref: '#/components/schemas/TournamentResult'
      required:
      - level
      - reference
      - result
      - round
      - standings
      - tournament_id
    TournamentWebhook:
      type: object
      properties:
        type:
          type: string
          description: 'Today one of: tournament.ended.'
          x-extensible-enum:
          - tournament.ended
        timestamp:
          type: string
          description: When it ended.
          format: date-time
        data:
          description: The tournament as it ended.
          $ref: '#/components/schemas/TournamentSummary'
      required:
      - data
      - timestamp
      - type
      examples:
      - type: tournament.ended
        timestamp: '2026-01-01T12:00:00.000Z'
        data:
          tournament_id: a41e07c95d3b68f2107c
          reference: spring-cup
          level: 1
          round: 1
          standings:
          - rank: 1
            player_id: 9b1d44c07a3e5f28ab61
            external_id: pupil-17
            points: 1
            tie_break: null
            left: false
          - rank: 2
            player_id: 27f6c8e013a94d5b7e42
            external_id: pupil-4
            points: 0
            tie_break: null
            left: false
          result:
            winner_id: 9b1d44c07a3e5f28ab61
            reason: completed
    MinimalGame:
      type: object
      properties:
        version:
          type: integer
          description: The game's version after the move.
        hash:
          type: string
          description: The last event's hash.
        drawn:
          type:
          - string
          - 'null'
          description: The card that you drew this turn.
      required:
      - drawn
      - hash
      - version
      examples:
      - version: 5
        hash: 08bd0c9b0b6f39beb9d4658d4f5182cfb04409a3ce4ee9c42d2a850be3657663
        drawn: '1'
    Problem:
      type: object
      properties:
        type:
          type: string
          description: 'Always `about:blank`: use `code`.'
        title:
          type: string
          description: The status's name.
        status:
          type: integer
          description: The HTTP status.
        code:
          type: string
          description: 'Stable, for programs. Today one of: malformed_json, bad_request, unauthenticated,
            forbidden, not_seated, not_found, method_not_allowed, not_your_turn, wrong_phase, card_not_in_hand,
            not_rami, version_conflict, table_full, not_started, already_started, game_over, game_not_over,
            table_not_full, log_unreadable, game_not_settled, coach_off, class_full, tournament_full,
            too_few_players, tournament_over, body_too_large, unsupported_media_type, invalid_request,
            idempotency_key_reused, rate_limited, internal_error, unavailable.'
          x-extensible-enum:
          - malformed_json
          - bad_request
          - unauthenticated
          - forbidden
          - not_seated
          - not_found
          - method_not_allowed
          - not_your_turn
          - wrong_phase
          - card_not_in_hand
          - not_rami
          - version_conflict
          - table_full
          - not_started
          - already_started
          - game_over
          - game_not_over
          - table_not_full
          - log_unreadable
          - game_not_settled
          - coach_off
          - class_full
          - tournament_full
          - too_few_players
          - tournament_over
          - body_too_large
          - unsupported_media_type
          - invalid_request
          - idempotency_key_reused
          - rate_limited
          - internal_error
          - unavailable
        detail:
          type: string
          description: What went wrong and what to do, in English.
        errors:
          type: object
          description: 'With `invalid_request`: messages by field, as `options.declare`.'
          additionalProperties:
            type: array
            items:
              type: string
        cards:
          type: array
          description: 'With `not_rami`: the cards that do not follow.'
          items:
            type: string
        tournament:
          type: boolean
          description: 'With `not_found`: the invite code is a tournament''s.'
      required:
      - code
      - detail
      - status
      - title
      - type
    NewPlayer:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 40
          description: Shown to other players.
        recovery_secret:
          type:
          - string
          - 'null'
          minLength: 32
          maxLength: 200
          description: 'Guests only. Long and random: sending it again gives the same player.'
        external_id:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 200
          description: 'Portals only. Your id for the person: it gives the same player again.'
        expires_in:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 31622400
          description: Portals only. The token's life in seconds. A day by default.
        group:
          type:
          - string
          - 'null'
          minLength: 0
          maxLength: 200
          description: 'Portals only. Such as a class: players meet only their own group. Empty for none.
            Left out, it stays as it is.'
      required:
      - name
      additionalProperties: false
      examples:
      - name: Léa
    Permissions:
      type: object
      properties:
        rename:
          type: boolean
          description: Change their own name.
        create_games:
          type: boolean
          description: Make tables.
        public_tables:
          type: boolean
          description: Make, see and join public tables.
        quick_play:
          type: boolean
          description: Use quick-play.
        rematch:
          type: boolean
          description: Start a rematch.
        create_tournaments:
          type: boolean
          description: Organise tournaments.
        leaderboard:
          type: boolean
          description: See their own group's leaderboard.
      required:
      - create_games
      - create_tournaments
      - leaderboard
      - public_tables
      - quick_play
      - rematch
      - rename
    PlayerWithToken:
      type: object
      properties:
        id:
          type: string
          description: The player's id.
        name:
          type: string
          description: Text chosen by the player. Escape it wherever you show it.
        alias:
          type:
          - string
          - 'null'
          description: 'For a guest: the made-up name that others get at public tables.'
        external_id:
          type:
          - string
          - 'null'
          description: The portal's own id for the person.
        banned:
          type: boolean
          description: A banned player's tokens are refused.
        group:
          type:
          - string
          - 'null'
          description: Players meet only their own group. Having none is a group too.
        staff:
          type: boolean
          description: They read as a teacher does, across their portal.
        may:
          description: What the portal lets them do. Hide the rest.
          $ref: '#/components/schemas/Permissions'
        require_ready:
          type: boolean
          description: Their portal requires the ready check.
        online:
          type: boolean
          description: A stream or long poll is open, or a request came in the last 30 seconds.
        token:
          type: string
          description: 'Send it as `Authorization: Bearer`. It is shown only once.'
        expires_at:
          type:
          - string
          - 'null'
          description: When the token expires. A guest's does not.
          format: date-time
      required:
      - alias
      - banned
      - expires_at
      - external_id
      - group
      - id
      - may
      - name
      - online
      - require_ready
      - staff
      - token
      examples:
      - id: 9b1d44c07a3e5f28ab61
        name: Léa
        alias: Hibou malin
        external_id: null
        banned: false
        group: null
        online: true
        staff: false
        may:
          rename: true
          create_games: true
          public_tables: true
          quick_play: true
          rematch: true
          create_tournaments: true
          leaderboard: false
        require_ready: false
        token: rami_token_…
        expires_at: null
    NewToken:
      type: object
      properties:
        recovery_secret:
          type: string
          minLength: 32
          maxLength: 200
          description: As sent when the guest was made.
      required:
      - recovery_secret
      additionalProperties: false
      examples:
      - recovery_secret: at least 32 random characters, kept by the device
    Player:
      type: object
      properties:
        id:
          type: string
          description: The player's id.
        name:
          type: string
          description: Text chosen by the player. Escape it wherever you show it.
        alias:
          type:
          - string
          - 'null'
          description: 'For a guest: the made-up name that others get at public tables.'
        external_id:
          type:
          - string
          - 'null'
          description: The portal's own id for the person.
        banned:
          type: boolean
          description: A banned player's tokens are refused.
        group:
          type:
          - string
          - 'null'
          description: Players meet only their own group. Having none is a group too.
        staff:
          type: boolean
          description: They read as a teacher does, across their portal.
        may:
          description: What the portal lets them do. Hide the rest.
          $ref: '#/components/schemas/Permissions'
        require_ready:
          type: boolean
          description: Their portal requires the ready check.
        online:
          type: boolean
          description: A stream or long poll is open, or a request came in the last 30 seconds.
      required:
      - alias
      - banned
      - external_id
      - group
      - id
      - may
      - name
      - online
      - require_ready
      - staff
      examples:
      - id: 9b1d44c07a3e5f28ab61
        name: Léa
        alias: Hibou malin
        external_id: null
        banned: false
        group: null
        online: true
        staff: false
        may:
          rename: true
          create_games: true
          public_tables: true
          quick_play: true
          rematch: true
          create_tournaments: true
          leaderboard: false
        require_ready: false
    PlayerList:
      type: object
      properties:
        items:
          type: array
          description: By id. A page that is not the last may still be short.
          items:
            $ref: '#/components/schemas/Player'
        next_cursor:
          type:
          - string
          - 'null'
          description: Send it as `cursor` for the next page. Null on the last.
      required:
      - items
      - next_cursor
      examples:
      - items:
        - id: 9b1d44c07a3e5f28ab61
          name: Léa
          alias: Hibou malin
          external_id: null
          banned: false
          group: null
          online: true
          staff: false
          may:
            rename: true
            create_games: true
            public_tables: true
            quick_play: true
            rematch: true
            create_tournaments: true
            leaderboard: false
          require_ready: false
        next_cursor: null
    PlayerChange:
      type: object
      properties:
        name:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 40
          description: The new name.
        banned:
          description: Portals only. A ban forfeits the player's live seats.
          type:
          - boolean
          - 'null'
        group:
          type:
          - string
          - 'null'
          minLength: 0
          maxLength: 200
          description: 'Portals only. Such as a class: players meet only their own group. Empty for none.'
        staff:
          description: Portals only. They read as a teacher does, across the portal.
          type:
          - boolean
          - 'null'
        class_id:
          type:
          - string
          - 'null'
          description: 'For a guest who teaches: move your pupil to this class of yours.'
          pattern: ^[0-9a-f]{20}$
      additionalProperties: false
      examples:
      - name: Léa B.
    LevelStats:
      type: object
      properties:
        games:
          type: integer
          description: Ended games that were dealt to the player. Scripted games do not count.
        wins:
          type: integer
          description: Those that the player won.
        rounds:
          type: integer
          description: Their rounds that were played to the end with the player still in.
        rounds_won:
          type: integer
          description: Those in which the player made Rami.
        level:
          type: integer
          description: The games' level.
        against:
          type: string
          description: '`people` if another person had a seat, and otherwise the strongest bot. Today
            one of: people, easy, normal, hard.'
          x-extensible-enum:
          - people
          - easy
          - normal
          - hard
      required:
      - against
      - games
      - level
      - rounds
      - rounds_won
      - wins
    PlayerStats:
      type: object
      properties:
        games:
          type: integer
          description: Ended games that were dealt to the player. Scripted games do not count.
        wins:
          type: integer
          description: Those that the player won.
        rounds:
          type: integer
          description: Their rounds that were played to the end with the player still in.
        rounds_won:
          type: integer
          description: Those in which the player made Rami.
        by_level:
          type: array
          description: The same, for each level and kind of opponent that has games.
          items:
            $ref: '#/components/schemas/LevelStats'
      required:
      - by_level
      - games
      - rounds
      - rounds_won
      - wins
      examples:
      - games: 4
        wins: 3
        rounds: 11
        rounds_won: 7
        by_level:
        - level: 1
          against: easy
          games: 4
          wins: 3
          rounds: 11
          rounds_won: 7
    RatedPlayer:
      type: object
      properties:
        rank:
          type: integer
          description: Counted from 1. Equal ratings share it.
        player_id:
          type: string
          description: The player's id.
        name:
          type: string
          description: The player's name.
        rating:
          type: number
          description: Everyone starts at 25.
        deviation:
          type: number
          description: How unsure the rating is. It starts at 8.333.
        games:
          type: integer
          description: How many games it comes from.
      required:
      - deviation
      - games
      - name
      - player_id
      - rank
      - rating
    Leaderboard:
      type: object
      properties:
        items:
          type: array
          description: Highest rating first.
          items:
            $ref: '#/components/schemas/RatedPlayer'
        next_cursor:
          type:
          - string
          - 'null'
          description: Send it as `cursor` for the next page. Null on the last.
      required:
      - items
      - next_cursor
      examples:
      - items:
        - rank: 1
          player_id: 9b1d44c07a3e5f28ab61
          name: Léa
          rating: 27.635
          deviation: 8.066
          games: 1
        next_cursor: null
    Portal:
      type: object
      properties:
        id:
          type: string
          description: The portal's id.
        name:
          type: string
          description: As its operator gave it.
        players_may:
          description: What is off answers 403.
          $ref: '#/components/schemas/Permissions'
        require_ready:
          type: boolean
          description: Tables that players make for two or more humans are `when_ready`.
        turn_reminder_seconds:
          type:
          - integer
          - 'null'
          description: When `turn.waiting` is sent, if ever.
        retention_days:
          type:
          - integer
          - 'null'
          description: When ended games and tournaments are deleted, if ever.
      required:
      - id
      - name
      - players_may
      - require_ready
      - retention_days
      - turn_reminder_seconds
      examples:
      - id: 3c7e90a1d5b24f68e0aa
        name: Acme
        players_may:
          rename: true
          create_games: true
          public_tables: true
          quick_play: true
          rematch: true
          create_tournaments: true
          leaderboard: false
        require_ready: false
        turn_reminder_seconds: null
        retention_days: null
    PermissionsChange:
      type: object
      properties:
        rename:
          description: Change their own name.
          type:
          - boolean
          - 'null'
        create_games:
          description: Make tables.
          type:
          - boolean
          - 'null'
        public_tables:
          description: Make, see and join public tables.
          type:
          - boolean
          - 'null'
        quick_play:
          description: Use quick-play.
          type:
          - boolean
          - 'null'
        rematch:
          description: Start a rematch.
          type:
          - boolean
          - 'null'
        create_tournaments:
          description: Organise tournaments.
          type:
          - boolean
          - 'null'
        leaderboard:
          description: See their own group's leaderboard.
          type:
          - boolean
          - 'null'
      additionalProperties: false
    PortalChange:
      type: object
      properties:
        players_may:
          description: What is off answers 403.
          anyOf:
          - $ref: '#/components/schemas/PermissionsChange'
          - type: 'null'
        require_ready:
          description: Tables that players make for two or more humans are `when_ready`.
          type:
          - boolean
          - 'null'
        turn_reminder_seconds:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 2592000
          description: Send `turn.waiting` when a player's turn has been open this long. 0 for never.
        retention_days:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 36500
          description: Delete ended games and tournaments after this long. 0 for never.
      additionalProperties: false
      examples:
      - players_may:
          rename: false
        require_ready: true
    Action:
      type: object
      properties:
        at:
          type: string
          description: When it was done.
          format: date-time
        action:
          type: string
          description: 'Today one of: policy_changed, webhook_url_changed, key_issued, keys_rotated, keys_revoked,
            renamed, moved, staff_changed, banned, unbanned, signed_out, erased, cancelled, deleted, class_deleted,
            hand_read, data_exported.'
          x-extensible-enum:
          - policy_changed
          - webhook_url_changed
          - key_issued
          - keys_rotated
          - keys_revoked
          - renamed
          - moved
          - staff_changed
          - banned
          - unbanned
          - signed_out
          - erased
          - cancelled
          - deleted
          - class_deleted
          - hand_read
          - data_exported
        key_id:
          type:
          - string
          - 'null'
          description: 'The key that did it: the first 20 hex digits of its SHA-256.'
        actor_id:
          type:
          - string
          - 'null'
          description: The player who did it. With no `key_id` either, the operator.
        player_id:
          type:
          - string
          - 'null'
          description: The player to whom it was done, or whose hand was read.
        game_id:
          type:
          - string
          - 'null'
          description: The game concerned.
        tournament_id:
          type:
          - string
          - 'null'
          description: The tournament concerned.
      required:
      - action
      - actor_id
      - at
      - game_id
      - key_id
      - player_id
      - tournament_id
    ActionList:
      type: object
      properties:
        items:
          type: array
          description: Oldest first.
          items:
            $ref: '#/components/schemas/Action'
        next_cursor:
          type:
          - string
          - 'null'
          description: Send it as `cursor` for the next page. Null on the last.
      required:
      - items
      - next_cursor
      examples:
      - items:
        - at: '2026-01-01T12:00:00.000Z'
          action: hand_read
          key_id: a41c07e95b3d82f6017c
          actor_id: null
          player_id: 9b1d44c07a3e5f28ab61
          game_id: 5f0c9a7e21b84d36c0de
          tournament_id: null
        next_cursor: null
    Level:
      type: object
      properties:
        level:
          type: integer
          description: The level's number.
        min_players:
          type: integer
          description: The fewest seats.
        max_players:
          type: integer
          description: The most seats.
        hand_size:
          type: integer
          description: Cards in a hand between turns.
        runs:
          type: array
          description: The length of each run in a winning hand.
          items:
            type: integer
        cards:
          type: array
          description: The whole deck.
          items:
            type: string
        chameleon_stands_for:
          type: array
          description: The numbers that the Chameleon can replace.
          items:
            type: integer
        winning_hands:
          type: integer
          description: How many distinct hands win.
      required:
      - cards
      - chameleon_stands_for
      - hand_size
      - level
      - max_players
      - min_players
      - runs
      - winning_hands
    LevelList:
      type: object
      properties:
        items:
          type: array
          description: In rising order.
          items:
            $ref: '#/components/schemas/Level'
        next_cursor:
          type:
          - string
          - 'null'
          description: Send it as `cursor` for the next page. Null on the last.
      required:
      - items
      - next_cursor
      examples:
      - items:
        - level: 1
          min_players: 2
          max_players: 3
          hand_size: 3
          runs:
          - 3
          cards:
          - '1'
          - '2'
          - '3'
          - '4'
          - '5'
          - '6'
          - '7'
          - '8'
          - '9'
          - '10'
          - '11'
          - '12'
          - '13'
          - '14'
          - '15'
          - C
          chameleon_stands_for:
          - 1
          - 2
          winning_hands: 16
        next_cursor: null
    NewOptions:
      type: object
      properties:
        visibility:
          description: 'Public tables are listed, and anyone may join or watch. Default: private.'
          anyOf:
          - type: 'null'
          - type: string
            enum:
            - private
            - public
        points_to_win:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 20
          description: 'Default: 1.'
        turn_seconds:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 86400
          description: '0 for untimed; 15 to 300 at a public table. Default: 60.'
        bot_delay_ms:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 5000
          description: 'A bot''s pause. Default: 600.'
        declare:
          description: 'With manual, players must call Rami. Default: auto.'
          anyOf:
          - type: 'null'
          - type: string
            enum:
            - auto
            - manual
        turn_over:
          description: 'How the discard pile becomes the new stock. Default: keep_order.'
          anyOf:
          - type: 'null'
          - type: string
            enum:
            - keep_order
            - shuffle
        first_leader:
          description: 'Always random at a public table. Default: first_seat.'
          anyOf:
          - type: 'null'
          - type: string
            enum:
            - first_seat
            - random
        start:
          description: 'With when_ready, a full table waits for every player. Default: when_full.'
          anyOf:
          - type: 'null'
          - type: string
            enum:
            - when_full
            - when_ready
        ready_seconds:
          type:
          - integer
          - 'null'
          minimum: 5
          maximum: 3600
          description: 'How long players have to be ready. Default: 60.'
        coach:
          description: 'Allows hints. Not at a public table. Default: false.'
          type:
          - boolean
          - 'null'
        round_pause_ms:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 15000
          description: 'After a round, no bot moves and no clock runs for this long. Default: 0.'
      additionalProperties: false
    NewDeal:
      type: object
      properties:
        hands:
          type: array
          description: One for each seat.
          maxItems: 4
          items:
            type: array
            maxItems: 33
            items:
              type: string
              pattern: ^(C|[12]?[0-9]|3[01])$
        face_up:
          type: string
          description: Starts the discard pile.
          pattern: ^(C|[12]?[0-9]|3[01])$
        stock:
          type: array
          description: All other cards, top card first.
          maxItems: 33
          items:
            type: string
            pattern: ^(C|[12]?[0-9]|3[01])$
      required:
      - face_up
      - hands
      - stock
      additionalProperties: false
    NewGame:
      type: object
      properties:
        level:
          type: integer
          minimum: 1
          maximum: 3
          description: See `/v1/levels`.
        players:
          type:
          - integer
          - 'null'
          minimum: 2
          maximum: 4
          description: 'Seats, bots included. Default: as many as are named, and at least 2.'
        bots:
          type:
          - array
          - 'null'
          description: They take the last seats.
          maxItems: 4
          items:
            type: string
            enum:
            - easy
            - normal
            - hard
        options:
          description: House rules and timing.
          anyOf:
          - $ref: '#/components/schemas/NewOptions'
          - type: 'null'
        deals:
          type:
          - array
          - 'null'
          description: Fixes the first rounds' cards, for lessons and tests. The game is private.
          maxItems: 50
          items:
            $ref: '#/components/schemas/NewDeal'
        practice:
          description: 'Each round''s first draw turns on this skill. any: the weakest or least known.'
          anyOf:
          - type: 'null'
          - type: string
            enum:
            - next
            - previous
            - between
            - across_ten
            - chameleon
            - any
        player_ids:
          type:
          - array
          - 'null'
          description: Portals only. Seated in this order.
          maxItems: 4
          items:
            type: string
            pattern: ^[0-9a-f]{20}$
        reference:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 200
          description: Portals only. Your id for the game. No personal data.
      required:
      - level
      additionalProperties: false
      examples:
      - level: 1
        bots:
        - normal
        options:
          points_to_win: 3
    Options:
      type: object
      properties:
        visibility:
          type: string
          description: 'Today one of: private, public.'
          x-extensible-enum:
          - private
          - public
        points_to_win:
          type: integer
          description: A round won is a point.
        turn_seconds:
          type: integer
          description: 0 for untimed.
        bot_delay_ms:
          type: integer
          description: A bot's pause before its turn.
        declare:
          type: string
          description: 'Whether players must call Rami themselves. Today one of: auto, manual.'
          x-extensible-enum:
          - auto
          - manual
        turn_over:
          type: string
          description: 'How the discard pile becomes the stock. Today one of: keep_order, shuffle.'
          x-extensible-enum:
          - keep_order
          - shuffle
        first_leader:
          type: string
          description: 'Today one of: first_seat, random.'
          x-extensible-enum:
          - first_seat
          - random
        start:
          type: string
          description: 'Whether a ready check comes before the deal. Today one of: when_full, when_ready.'
          x-extensible-enum:
          - when_full
          - when_ready
        ready_seconds:
          type: integer
          description: How long the ready check lasts.
        coach:
          type: boolean
          description: Players may ask for hints.
        round_pause_ms:
          type: integer
          description: After a round, no bot moves and no clock runs for this long.
      required:
      - bot_delay_ms
      - coach
      - declare
      - first_leader
      - points_to_win
      - ready_seconds
      - round_pause_ms
      - start
      - turn_over
      - turn_seconds
      - visibility
    Seat:
      type: object
      properties:
        seat:
          type: integer
          description: Counted from 0.
        kind:
          type: string
          description: 'Today one of: human, bot, open.'
          x-extensible-enum:
          - human
          - bot
          - open
        player_id:
          type:
          - string
          - 'null'
          description: For a human.
        external_id:
          type:
          - string
          - 'null'
          description: Shown only to the portal.
        difficulty:
          type:
          - string
          - 'null'
          description: 'For a bot. Today one of: easy, normal, hard.'
          x-extensible-enum:
          - easy
          - normal
          - hard
        points:
          type: integer
          description: Rounds won.
        out:
          type: boolean
          description: The seat has forfeited, and is skipped.
        name:
          type:
          - string
          - 'null'
          description: For a human, unless erased. At a public table, another guest's `alias`. Escape
            it.
        hand_size:
          type: integer
          description: Cards held.
        ready:
          type: boolean
          description: False for an open seat, and for a player who has yet to say so.
      required:
      - difficulty
      - external_id
      - hand_size
      - kind
      - name
      - out
      - player_id
      - points
      - ready
      - seat
    Turn:
      type: object
      properties:
        seat:
          type: integer
          description: Whose turn it is.
        phase:
          type: string
          description: 'What they must do. Today one of: draw, discard.'
          x-extensible-enum:
          - draw
          - discard
        number:
          type: integer
          description: Counted from 1 in each round.
        deadline:
          type:
          - string
          - 'null'
          description: Count down against `Server-Time`. Null when untimed.
          format: date-time
      required:
      - deadline
      - number
      - phase
      - seat
    Hint:
      type: object
      properties:
        pile:
          type:
          - string
          - 'null'
          description: 'Before the draw: where to draw from. Today one of: stock, discard.'
          x-extensible-enum:
          - stock
          - discard
        card:
          type:
          - string
          - 'null'
          description: 'After the draw: the card to discard.'
        cards:
          type: array
          description: The run that is the reason, as far as it goes. It may be empty.
          items:
            type: string
        skills:
          type: array
          description: What it takes to see it. It may be empty.
          items:
            type: string
            description: 'Today one of: next, previous, between, across_ten, chameleon.'
            x-extensible-enum:
            - next
            - previous
            - between
            - across_ten
            - chameleon
      required:
      - card
      - cards
      - pile
      - skills
    You:
      type: object
      properties:
        seat:
          type: integer
          description: Your seat.
        hand:
          type: array
          description: In rising order, the Chameleon ("C") last.
          items:
            type: string
        drawn:
          type:
          - string
          - 'null'
          description: The card that you drew this turn.
        can_draw:
          type: array
          description: The piles that you may draw from now.
          items:
            type: string
        can_discard:
          type: array
          description: The cards that you may discard now.
          items:
            type: string
        can_rami:
          type:
          - array
          - 'null'
          description: 'The discards that win. Null under `declare: manual`.'
          items:
            type: string
        hint:
          description: Once you have asked for it, and until your move.
          anyOf:
          - $ref: '#/components/schemas/Hint'
          - type: 'null'
      required:
      - can_discard
      - can_draw
      - can_rami
      - drawn
      - hand
      - hint
      - seat
    Game:
      type: object
      properties:
        id:
          type: string
          description: The game's id.
        version:
          type: integer
          description: The number of events in its log.
        status:
          type: string
          description: 'Today one of: waiting, playing, ended.'
          x-extensible-enum:
          - waiting
          - playing
          - ended
        level:
          type: integer
          description: See `/v1/levels`.
        options:
          description: As chosen at creation.
          $ref: '#/components/schemas/Options'
        scripted:
          type: boolean
          description: Its creator chose the cards, or it is for practice.
        practice:
          type:
          - string
          - 'null'
          description: 'The skill that its deals are made for. Today one of: next, previous, between,
            across_ten, chameleon.'
          x-extensible-enum:
          - next
          - previous
          - between
          - across_ten
          - chameleon
        reference:
          type:
          - string
          - 'null'
          description: The portal's own id for the game.
        creator_id:
          type:
          - string
          - 'null'
          description: The player who made the table, unless its portal or quick-play did.
        invite_code:
          type:
          - string
          - 'null'
          description: While waiting, for those seated and the portal.
        bots_fill_at:
          type:
          - string
          - 'null'
          description: When bots take the open seats of a quick-play table.
          format: date-time
        ready_by:
          type:
          - string
          - 'null'
          description: 'During a ready check: when those not ready give up their seats.'
          format: date-time
        tournament_id:
          type:
          - string
          - 'null'
          description: The tournament that made this game.
        rematch_id:
          type:
          - string
          - 'null'
          description: The game that follows this one. For its players and portal.
        rematch_of:
          type:
          - string
          - 'null'
          description: The game that this one follows.
        created_at:
          type: string
          description: When the table was made.
          format: date-time
        ended_at:
          type:
          - string
          - 'null'
          description: When the game ended.
          format: date-time
        seed_commitment:
          type: string
          description: The SHA-256 of the seed that the export reveals.
        hash:
          type: string
          description: 'The last event''s hash: a receipt to hold against the export.'
        round:
          type:
          - integer
          - 'null'
          description: Counted from 1.
        leader:
          type:
          - integer
          - 'null'
          description: The seat that played first this round.
        seats:
          type: array
          description: In playing order.
          items:
            $ref: '#/components/schemas/Seat'
        turn:
          description: The turn in progress.
          anyOf:
          - $ref: '#/components/schemas/Turn'
          - type: 'null'
        stock_size:
          type:
          - integer
          - 'null'
          description: Cards in the stock.
        discard_size:
          type:
          - integer
          - 'null'
          description: Cards in the discard pile.
        discard_top:
          type:
          - string
          - 'null'
          description: The face-up card.
        you:
          description: Null for a spectator or a portal.
          anyOf:
          - $ref: '#/components/schemas/You'
          - type: 'null'
        last_round:
          description: How the latest finished round ended.
          anyOf:
          - $ref: '#/components/schemas/LastRound'
          - type: 'null'
        result:
          description: How the game ended.
          anyOf:
          - $ref: '#/components/schemas/Result'
          - type: 'null'
      required:
      - bots_fill_at
      - created_at
      - creator_id
      - discard_size
      - discard_top
      - ended_at
      - hash
      - id
      - invite_code
      - last_round
      - leader
      - level
      - options
      - practice
      - ready_by
      - reference
      - rematch_id
      - rematch_of
      - result
      - round
      - scripted
      - seats
      - seed_commitment
      - status
      - stock_size
      - tournament_id
      - turn
      - version
      - you
      examples:
      - id: 5f0c9a7e21b84d36c0de
        version: 5
        status: playing
        level: 1
        options:
          visibility: private
          points_to_win: 1
          turn_seconds: 60
          bot_delay_ms: 600
          declare: auto
          turn_over: keep_order
          first_leader: first_seat
          start: when_full
          ready_seconds: 60
          coach: false
          round_pause_ms: 0
        scripted: false
        practice: null
        reference: null
        creator_id: null
        invite_code: null
        bots_fill_at: null
        ready_by: null
        tournament_id: null
        rematch_id: null
        rematch_of: null
        created_at: '2026-01-01T12:00:00.000Z'
        ended_at: null
        seed_commitment: 630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd
        hash: 08bd0c9b0b6f39beb9d4658d4f5182cfb04409a3ce4ee9c42d2a850be3657663
        round: 1
        leader: 0
        seats:
        - seat: 0
          kind: human
          player_id: 9b1d44c07a3e5f28ab61
          external_id: null
          name: Léa
          difficulty: null
          points: 0
          hand_size: 4
          out: false
          ready: true
        - seat: 1
          kind: bot
          player_id: null
          external_id: null
          name: null
          difficulty: normal
          points: 0
          hand_size: 3
          out: false
          ready: true
        turn:
          seat: 0
          phase: discard
          number: 1
          deadline: '2026-01-01T12:01:05.000Z'
        stock_size: 8
        discard_size: 1
        discard_top: '2'
        you:
          seat: 0
          hand:
          - '1'
          - '4'
          - '12'
          - '13'
          drawn: '1'
          can_draw: []
          can_discard:
          - '1'
          - '4'
          - '12'
          - '13'
          can_rami: []
          hint: null
        last_round: null
        result: null
    GameList:
      type: object
      properties:
        items:
          type: array
          description: Newest first. A page that is not the last may still be short.
          items:
            $ref: '#/components/schemas/Game'
        next_cursor:
          type:
          - string
          - 'null'
          description: Send it as `cursor` for the next page. Null on the last.
      required:
      - items
      - next_cursor
      examples:
      - items:
        - id: 5f0c9a7e21b84d36c0de
          version: 5
          status: playing
          level: 1
          options:
            visibility: private
            points_to_win: 1
            turn_seconds: 60
            bot_delay_ms: 600
            declare: auto
            turn_over: keep_order
            first_leader: first_seat
            start: when_full
            ready_seconds: 60
            coach: false
            round_pause_ms: 0
          scripted: false
          practice: null
          reference: null
          creator_id: null
          invite_code: null
          bots_fill_at: null
          ready_by: null
          tournament_id: null
          rematch_id: null
          rematch_of: null
          created_at: '2026-01-01T12:00:00.000Z'
          ended_at: null
          seed_commitment: 630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd
          hash: 08bd0c9b0b6f39beb9d4658d4f5182cfb04409a3ce4ee9c42d2a850be3657663
          round: 1
          leader: 0
          seats:
          - seat: 0
            kind: human
            player_id: 9b1d44c07a3e5f28ab61
            external_id: null
            name: Léa
            difficulty: null
            points: 0
            hand_size: 4
            out: false
            ready: true
          - seat: 1
            kind: bot
            player_id: null
            external_id: null
            name: null
            difficulty: normal
            points: 0
            hand_size: 3
            out: false
            ready: true
          turn:
            seat: 0
            phase: discard
            number: 1
            deadline: '2026-01-01T12:01:05.000Z'
          stock_size: 8
          discard_size: 1
          discard_top: '2'
          you:
            seat: 0
            hand:
            - '1'
            - '4'
            - '12'
            - '13'
            drawn: '1'
            can_draw: []
            can_discard:
            - '1'
            - '4'
            - '12'
            - '13'
            can_rami: []
            hint: null
          last_round: null
          result: null
        next_cursor: null
    JoinRequest:
      type: object
      properties:
        start:
          description: 'when_ready: this client says ready itself. If not, online is ready.'
          anyOf:
          - type: 'null'
          - type: string
            enum:
            - when_full
            - when_ready
      additionalProperties: false
      examples:
      - start: when_ready
    QuickPlay:
      type: object
      properties:
        level:
          type: integer
          minimum: 1
          maximum: 3
          description: See `/v1/levels`.
        players:
          type:
          - integer
          - 'null'
          minimum: 2
          maximum: 4
          description: 'Seats at the table. Default: 2.'
        start:
          description: 'when_ready: this client says ready itself. If not, online is ready.'
          anyOf:
          - type: 'null'
          - type: string
            enum:
            - when_full
            - when_ready
      required:
      - level
      additionalProperties: false
      examples:
      - level: 2
        players: 3
    RematchRequest:
      type: object
      properties:
        start:
          description: 'when_ready: this client says ready itself. Otherwise asking is its yes.'
          anyOf:
          - type: 'null'
          - type: string
            enum:
            - when_full
            - when_ready
      additionalProperties: false
      examples:
      - start: when_ready
    DrawRequest:
      type: object
      properties:
        expected_version:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 2147483647
          description: Refuse with `version_conflict` unless the game is at this version.
        pile:
          type: string
          enum:
          - stock
          - discard
          description: Where to take the top card from.
      required:
      - pile
      additionalProperties: false
      examples:
      - pile: stock
    DiscardRequest:
      type: object
      properties:
        expected_version:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 2147483647
          description: Refuse with `version_conflict` unless the game is at this version.
        card:
          type: string
          description: A card in your hand.
          pattern: ^(C|[12]?[0-9]|3[01])$
      required:
      - card
      additionalProperties: false
      examples:
      - card: '7'
    Change:
      type: object
      properties:
        expected_version:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 2147483647
          description: Refuse with `version_conflict` unless the game is at this version.
      additionalProperties: false
      examples:
      - {}
    ReadyRequest:
      type: object
      properties:
        expected_version:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 2147483647
          description: Refuse with `version_conflict` unless the game is at this version.
        entropy:
          type:
          - string
          - 'null'
          description: Fresh and random. The deal follows from it, so the server cannot pick the cards.
          pattern: ^[0-9a-fA-F]{64}$
      additionalProperties: false
      examples:
      - entropy: 6465666768696a6b6c6d6e6f707172737475767778797a7b7c7d7e7f80818283
    StartRequest:
      type: object
      properties:
        expected_version:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 2147483647
          description: Refuse with `version_conflict` unless the game is at this version.
        fill_with:
          description: 'For the open seats. Default: normal.'
          anyOf:
          - type: 'null'
          - type: string
            enum:
            - easy
            - normal
            - hard
      additionalProperties: false
      examples:
      - fill_with: easy
    Event:
      type: object
      properties:
        version:
          type: integer
          description: Counted from 1, with no gap.
        type:
          type: string
          description: 'Skip any that you do not know. Today one of: created, joined, left, readied, went_away,
            came_back, dealt, hinted, drew, reshuffled, discarded, rami, timed_out, forfeited, stalemate,
            ended.'
          x-extensible-enum:
          - created
          - joined
          - left
          - readied
          - went_away
          - came_back
          - dealt
          - hinted
          - drew
          - reshuffled
          - discarded
          - rami
          - timed_out
          - forfeited
          - stalemate
          - ended
        at:
          type: string
          description: When it happened.
          format: date-time
        data:
          type: object
          description: Its fields depend on `type`. What you may not see yet is null.
          additionalProperties: {}
        hash:
          type: string
          description: Covers this event and all before it.
      required:
      - at
      - data
      - hash
      - type
      - version
      x-narrows-to:
        $ref: '#/components/schemas/KnownEvent'
    Export:
      type: object
      properties:
        format:
          type: integer
          description: The version of the export's format.
        game_id:
          type: string
          description: The game's id.
        seed:
          type: string
          description: 32 bytes, in hex.
        events:
          type: array
          description: The whole log, with nothing hidden.
          items:
            $ref: '#/components/schemas/Event'
        key_id:
          type: string
          description: The `kid` of a key in `/v1/signing-keys`.
        signature:
          type: string
          description: Ed25519, over the rest of the document in RFC 8785 form.
      required:
      - events
      - format
      - game_id
      - key_id
      - seed
      - signature
      examples:
      - format: 1
        game_id: 5f0c9a7e21b84d36c0de
        seed: 000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f
        events:
        - version: 1
          type: created
          at: '2026-01-01T12:00:00.000Z'
          data:
            game_id: 5f0c9a7e21b84d36c0de
            rules_version: 3
            level: 1
            players: 2
            options:
              visibility: private
              points_to_win: 1
              turn_seconds: 60
              bot_delay_ms: 600
              declare: auto
              turn_over: keep_order
              first_leader: first_seat
              start: when_full
              ready_seconds: 60
              coach: false
              round_pause_ms: 0
            scripted: false
            deals: null
            seed_commitment: 630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd
            leader: null
            bots_version: 1
            portal_id: null
            creator_id: null
            quick_play: false
            tournament_id: null
            group_id: null
            rematch_of: null
            practice: null
          hash: a937f2bee3ae6dd3d5757ee9100de3e929f475984333c3356a15ef311a5d1c1e
        - version: 2
          type: joined
          at: '2026-01-01T12:00:00.000Z'
          data:
            seat: 0
            player_id: 9b1d44c07a3e5f28ab61
            difficulty: null
          hash: 369162e4a86a4653570271604dca23ae314116d40e4f62bff784737a8463ca04
        - version: 3
          type: joined
          at: '2026-01-01T12:00:00.000Z'
          data:
            seat: 1
            player_id: null
            difficulty: normal
          hash: 77dc7242f68ab8bd3c8d581e8d0794f73364f57235fe5c69e56d6265ec057b6b
        - version: 4
          type: dealt
          at: '2026-01-01T12:00:00.000Z'
          data:
            round: 1
            leader: 0
            hands:
            - - '4'
              - '12'
              - '13'
            - - '11'
              - '15'
              - C
            face_up: '2'
            stock:
            - '1'
            - '5'
            - '3'
            - '9'
            - '10'
            - '7'
            - '6'
            - '8'
            - '14'
            next:
              seat: 0
              deadline: '2026-01-01T12:01:05.000Z'
          hash: 9fe14070e8d092283a5c2b918b22c4031bbb4a25954c838f9a3ff5f9d8ab85b9
        - version: 5
          type: forfeited
          at: '2026-01-01T12:00:00.000Z'
          data:
            seat: 0
            reason: resigned
            cards:
            - '4'
            - '12'
            - '13'
            next: null
          hash: 5603d85e40a62f77b9c06f8a1b883ae03463d119f25c47148977f8bb7028dd97
        - version: 6
          type: ended
          at: '2026-01-01T12:00:00.000Z'
          data:
            winner: 1
            reason: forfeit
          hash: a64e8388d0321d2d12cd6f2a68ccbac8c46af11f1e8371fa65c3c8502fc2c1e8
        key_id: …
        signature: …
    SigningKey:
      type: object
      properties:
        kty:
          type: string
          description: '`OKP`.'
        crv:
          type: string
          description: '`Ed25519`.'
        alg:
          type: string
          description: '`EdDSA`.'
        use:
          type: string
          description: '`sig`.'
        kid:
          type: string
          description: The key's id.
        x:
          type: string
          description: The public key, in base64url.
      required:
      - alg
      - crv
      - kid
      - kty
      - use
      - x
    SigningKeys:
      type: object
      properties:
        keys:
          type: array
          description: The current key and every retired one.
          items:
            $ref: '#/components/schemas/SigningKey'
      required:
      - keys
      examples:
      - keys:
        - kty: OKP
          crv: Ed25519
          alg: EdDSA
          use: sig
          kid: …
          x: …
    ResultList:
      type: object
      properties:
        items:
          type: array
          description: Each ended game once. Empty when you have caught up.
          items:
            $ref: '#/components/schemas/GameSummary'
        next_cursor:
          type: string
          description: Keep it, and send it as `cursor` next time.
      required:
      - items
      - next_cursor
      examples:
      - items:
        - game_id: 5f0c9a7e21b84d36c0de
          version: 6
          reference: null
          group: null
          tournament_id: null
          rematch_of: null
          creator_id: null
          level: 1
          scripted: false
          started_at: '2026-01-01T12:00:00.000Z'
          ended_at: '2026-01-01T12:00:00.000Z'
          seats:
          - seat: 0
            kind: human
            player_id: 9b1d44c07a3e5f28ab61
            external_id: null
            difficulty: null
            points: 0
            out: true
          - seat: 1
            kind: bot
            player_id: null
            external_id: null
            difficulty: normal
            points: 0
            out: false
          last_round: null
          result:
            winner: 1
            reason: forfeit
        next_cursor: '1'
    ReviewItem:
      type: object
      properties:
        version:
          type: integer
          description: That of the `drew` or `discarded`. Ask for the Game `at` the one before.
        round:
          type: integer
          description: Counted from 1.
        step:
          type: string
          description: 'Today one of: draw, discard.'
          x-extensible-enum:
          - draw
          - discard
        verdict:
          type: string
          description: 'Today one of: good, missed_card, broke_run, useless_card, missed_win.'
          x-extensible-enum:
          - good
          - missed_card
          - broke_run
          - useless_card
          - missed_win
        skills:
          type: array
          description: What the decision tested. It may be empty.
          items:
            type: string
            description: 'Today one of: next, previous, between, across_ten, chameleon.'
            x-extensible-enum:
            - next
            - previous
            - between
            - across_ten
            - chameleon
        cards:
          type: array
          description: Those that the lesson is about.
          items:
            type: string
        better:
          type:
          - string
          - 'null'
          description: The pile to have drawn from, or the card to have discarded.
      required:
      - better
      - cards
      - round
      - skills
      - step
      - verdict
      - version
    Review:
      type: object
      properties:
        items:
          type: array
          description: The decisions that have a verdict, in order.
          items:
            $ref: '#/components/schemas/ReviewItem'
        next_cursor:
          type:
          - string
          - 'null'
          description: 'Always null: a review comes whole.'
      required:
      - items
      - next_cursor
      examples:
      - items:
        - version: 5
          round: 1
          step: draw
          verdict: missed_card
          cards:
          - '9'
          - '10'
          skills:
          - next
          - across_ten
          better: discard
        next_cursor: null
    SkillProgress:
      type: object
      properties:
        chances:
          type: integer
          description: Cards on offer that tested a skill, and practice decoys.
        taken:
          type: integer
          description: Those in which the player chose well.
        skill:
          type: string
          description: 'Today one of: next, previous, between, across_ten, chameleon.'
          x-extensible-enum:
          - next
          - previous
          - between
          - across_ten
          - chameleon
        trend:
          type:
          - string
          - 'null'
          description: 'Null unless the evidence is enough. Today one of: up, down.'
          x-extensible-enum:
          - up
          - down
      required:
      - chances
      - skill
      - taken
      - trend
    WeekProgress:
      type: object
      properties:
        chances:
          type: integer
          description: Cards on offer that tested a skill, and practice decoys.
        taken:
          type: integer
          description: Those in which the player chose well.
        week:
          type: string
          description: Its Monday, in UTC.
          format: date
        games:
          type: integer
          description: Those in which the player made a move.
      required:
      - chances
      - games
      - taken
      - week
    Progress:
      type: object
      properties:
        skills:
          type: array
          description: Every skill, in a fixed order.
          items:
            $ref: '#/components/schemas/SkillProgress'
        weeks:
          type: array
          description: Those that have games, oldest first, summed over the skills.
          items:
            $ref: '#/components/schemas/WeekProgress'
        weak_skills:
          type: array
          description: Weakest first. Only where the evidence is enough.
          items:
            type: string
            description: 'Today one of: next, previous, between, across_ten, chameleon.'
            x-extensible-enum:
            - next
            - previous
            - between
            - across_ten
            - chameleon
      required:
      - skills
      - weak_skills
      - weeks
      examples:
      - skills:
        - skill: across_ten
          chances: 24
          taken: 11
          trend: null
        weeks:
        - week: '2026-01-05'
          games: 20
          chances: 24
          taken: 11
        weak_skills:
        - across_ten
    EventList:
      type: object
      properties:
        items:
          type: array
          description: Oldest first.
          items:
            $ref: '#/components/schemas/Event'
        next_cursor:
          type:
          - string
          - 'null'
          description: Send it as `cursor` for the next page. Null on the last.
      required:
      - items
      - next_cursor
      examples:
      - items:
        - version: 4
          type: dealt
          at: '2026-01-01T12:00:00.000Z'
          data:
            round: 1
            leader: 0
            hands:
            - - '4'
              - '12'
              - '13'
            - null
            face_up: '2'
            stock: null
            next:
              seat: 0
              deadline: '2026-01-01T12:01:05.000Z'
          hash: 9fe14070e8d092283a5c2b918b22c4031bbb4a25954c838f9a3ff5f9d8ab85b9
        - version: 5
          type: drew
          at: '2026-01-01T12:00:00.000Z'
          data:
            seat: 0
            pile: stock
            card: '1'
          hash: 08bd0c9b0b6f39beb9d4658d4f5182cfb04409a3ce4ee9c42d2a850be3657663
        next_cursor: null
    Presence:
      type: object
      properties:
        seat:
          type: integer
          description: Counted from 0.
        online:
          type: boolean
          description: A stream or long poll is open, or a request came in the last 30 seconds. A bot
            always is, and an open seat never.
      required:
      - online
      - seat
    PresenceList:
      type: object
      properties:
        items:
          type: array
          description: One for each seat.
          items:
            $ref: '#/components/schemas/Presence'
        next_cursor:
          type:
          - string
          - 'null'
          description: Send it as `cursor` for the next page. Null on the last.
      required:
      - items
      - next_cursor
      examples:
      - items:
        - seat: 0
          online: true
        - seat: 1
          online: false
        next_cursor: null
    StreamTicket:
      type: object
      properties:
        url:
          type: string
          description: The stream's path and ticket, to resolve against the service's address.
        expires_at:
          type: string
          description: The last moment to connect with it.
          format: date-time
      required:
      - expires_at
      - url
      examples:
      - url: /v1/games/5f0c9a7e21b84d36c0de/stream?ticket=…
        expires_at: '2026-01-02T01:00:00.000Z'
    Checkpoint:
      type: object
      properties:
        type:
          type: string
          description: '`checkpoint`.'
        format:
          type: integer
          description: The version of the ledger's format.
        portal_id:
          type: string
          description: Whose ledger it is.
        epoch:
          type: integer
          description: Counted from 1. It rises each time the server is restored from a backup.
        size:
          type: integer
          description: How many entries it covers, from the first.
        hash:
          type: string
          description: Covers those entries.
        ledger_size:
          type: integer
          description: The whole ledger's size. Only in a bundle can it be above `size`.
        signed_at:
          type: string
          description: When it was signed.
          format: date-time
        key_id:
          type: string
          description: The `kid` of a key in `/v1/signing-keys`.
        signature:
          type: string
          description: Ed25519, over the rest of the document in RFC 8785 form.
      required:
      - epoch
      - format
      - hash
      - key_id
      - ledger_size
      - portal_id
      - signature
      - signed_at
      - size
      - type
      examples:
      - type: checkpoint
        format: 1
        portal_id: …
        epoch: 1
        size: 187
        hash: …
        ledger_size: 187
        signed_at: '2026-01-31T12:00:00.000Z'
        key_id: …
        signature: …
    NewClass:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 40
          description: Shown to its teachers and on its tablets.
        group:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 200
          description: Portals only, and they must. Its players are the pupils.
        teacher_ids:
          type:
          - array
          - 'null'
          description: Portals only. Any of your players.
          maxItems: 20
          items:
            type: string
            pattern: ^[0-9a-f]{20}$
      required:
      - name
      additionalProperties: false
      examples:
      - name: CP B
    Pupil:
      type: object
      properties:
        id:
          type: string
          description: The player's id.
        name:
          type: string
          description: Escape it wherever you show it.
        picture:
          type: string
          description: An emoji that no classmate has, for a child who cannot read.
        online:
          type: boolean
          description: As for a Player.
      required:
      - id
      - name
      - online
      - picture
    ClassSettings:
      type: object
      properties:
        level:
          type: integer
          description: 1 at first.
        coach:
          type: boolean
          description: True at first.
        declare:
          type: string
          description: 'Today one of: auto, manual.'
          x-extensible-enum:
          - auto
          - manual
        practice:
          type:
          - string
          - 'null'
          description: 'Null for ordinary games. Today one of: next, previous, between, across_ten, chameleon,
            any.'
          x-extensible-enum:
          - next
          - previous
          - between
          - across_ten
          - chameleon
          - any
      required:
      - coach
      - declare
      - level
      - practice
    Class:
      type: object
      properties:
        id:
          type: string
          description: The class's id.
        name:
          type: string
          description: Escape it wherever you show it.
        group:
          type: string
          description: Its pupils' `group`, for filters and results.
        teacher_ids:
          type: array
          description: Its teachers.
          items:
            type: string
        pupils:
          type: array
          description: Up to 60, in the order in which they came.
          items:
            $ref: '#/components/schemas/Pupil'
        settings:
          description: What a tablet sends when it makes a pupil's table.
          $ref: '#/components/schemas/ClassSettings'
        devices:
          type: integer
          description: How many times a device was paired since they were last cut off.
      required:
      - devices
      - group
      - id
      - name
      - pupils
      - settings
      - teacher_ids
      examples:
      - id: 7a41c09e5b2d83f6e1c4
        name: CP B
        group: cp-b
        teacher_ids:
        - e20f6b7d19c8a4530d7b
        pupils:
        - id: 9b1d44c07a3e5f28ab61
          name: Léa
          picture: 🐱
          online: true
        settings:
          level: 1
          coach: true
          declare: auto
          practice: null
        devices: 6
    ClassList:
      type: object
      properties:
        items:
          type: array
          description: In the order of their ids.
          items:
            $ref: '#/components/schemas/Class'
        next_cursor:
          type:
          - string
          - 'null'
          description: Send it as `cursor` for the next page.
      required:
      - items
      - next_cursor
      examples:
      - items:
        - id: 7a41c09e5b2d83f6e1c4
          name: CP B
          group: cp-b
          teacher_ids:
          - e20f6b7d19c8a4530d7b
          pupils:
          - id: 9b1d44c07a3e5f28ab61
            name: Léa
            picture: 🐱
            online: true
          settings:
            level: 1
            coach: true
            declare: auto
            practice: null
          devices: 6
        next_cursor: null
    ClassJoinRequest:
      type: object
      properties:
        code:
          type: string
          description: Case, spaces and punctuation do not matter.
      required:
      - code
      additionalProperties: false
      examples:
      - code: CH7M K4RW
    ClassJoined:
      type: object
      properties:
        class_id:
          type: string
          description: The class's id.
        role:
          type: string
          description: 'Today one of: device, teacher.'
          x-extensible-enum:
          - device
          - teacher
        token:
          type:
          - string
          - 'null'
          description: For a device. It does not expire, and is shown only once.
      required:
      - class_id
      - role
      - token
      examples:
      - class_id: 7a41c09e5b2d83f6e1c4
        role: device
        token: rami_device_…
    ClassSettingsChange:
      type: object
      properties:
        level:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 3
          description: See `/v1/levels`.
        coach:
          description: Allows hints.
          type:
          - boolean
          - 'null'
        declare:
          description: With manual, pupils must call Rami.
          anyOf:
          - type: 'null'
          - type: string
            enum:
            - auto
            - manual
        practice:
          description: none for ordinary games.
          anyOf:
          - type: 'null'
          - type: string
            enum:
            - next
            - previous
            - between
            - across_ten
            - chameleon
            - any
            - none
      additionalProperties: false
    ClassChange:
      type: object
      properties:
        name:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 40
          description: The new name.
        settings:
          description: What is left out stays as it is.
          anyOf:
          - $ref: '#/components/schemas/ClassSettingsChange'
          - type: 'null'
        teacher_ids:
          type:
          - array
          - 'null'
          description: All of them. A guest can only take teachers off.
          maxItems: 20
          items:
            type: string
            pattern: ^[0-9a-f]{20}$
      additionalProperties: false
      examples:
      - settings:
          level: 2
          practice: any
    NewPupils:
      type: object
      properties:
        names:
          type: array
          minItems: 1
          description: One for each pupil. Two may share a name.
          maxItems: 60
          items:
            type: string
            minLength: 1
            maxLength: 40
      required:
      - names
      additionalProperties: false
      examples:
      - names:
        - Léa
        - Tom
    NewClassCode:
      type: object
      properties:
        role:
          type: string
          enum:
          - device
          - teacher
          description: What the code makes its user.
      required:
      - role
      additionalProperties: false
      examples:
      - role: device
    ClassCode:
      type: object
      properties:
        code:
          type: string
          description: Shown only once. A device's has 8 characters, and a teacher's 24.
        expires_at:
          type: string
          description: In 15 minutes for devices, and in 7 days for a teacher.
          format: date-time
      required:
      - code
      - expires_at
      examples:
      - code: CH7MK4RW
        expires_at: '2026-01-01T12:15:00.000Z'
    PupilProgress:
      type: object
      properties:
        player_id:
          type: string
          description: The pupil's id.
        name:
          type: string
          description: Escape it wherever you show it.
        picture:
          type: string
          description: As in the Class.
        games:
          type: integer
          description: Those in which they made a move.
        skills:
          type: array
          description: As in their Progress.
          items:
            $ref: '#/components/schemas/SkillProgress'
        weak_skills:
          type: array
          description: As in their Progress.
          items:
            type: string
            description: 'Today one of: next, previous, between, across_ten, chameleon.'
            x-extensible-enum:
            - next
            - previous
            - between
            - across_ten
            - chameleon
      required:
      - games
      - name
      - picture
      - player_id
      - skills
      - weak_skills
    ClassProgress:
      type: object
      properties:
        items:
          type: array
          description: In the order of the Class's `pupils`.
          items:
            $ref: '#/components/schemas/PupilProgress'
        next_cursor:
          type:
          - string
          - 'null'
          description: 'Always null: a class comes whole.'
      required:
      - items
      - next_cursor
      examples:
      - items:
        - player_id: 9b1d44c07a3e5f28ab61
          name: Léa
          picture: 🐱
          games: 20
          skills:
          - skill: across_ten
            chances: 24
            taken: 11
            trend: null
          weak_skills:
          - across_ten
        next_cursor: null
    NewTournament:
      type: object
      properties:
        level:
          type: integer
          minimum: 1
          maximum: 3
          description: See `/v1/levels`.
        round_count:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 20
          description: 'Default: at the start, enough to leave one player unbeaten.'
        options:
          description: For its games, which are always `private`, `when_ready` and `first_seat`.
          anyOf:
          - $ref: '#/components/schemas/NewOptions'
          - type: 'null'
        player_ids:
          type:
          - array
          - 'null'
          description: Portals only. They are in from the start.
          maxItems: 256
          items:
            type: string
            pattern: ^[0-9a-f]{20}$
        class_id:
          type:
          - string
          - 'null'
          description: One of your classes. Its pupils need no code, and its teachers all organise.
          pattern: ^[0-9a-f]{20}$
        reference:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 200
          description: Portals only. Your id for it. No personal data.
      required:
      - level
      additionalProperties: false
      examples:
      - level: 1
        round_count: 5
        options:
          turn_seconds: 20
    Pairing:
      type: object
      properties:
        round:
          type: integer
          description: Counted from 1.
        game_id:
          type: string
          description: An ordinary game, in which each player says that they are ready.
        player_ids:
          type: array
          description: By seat. A player who is alone here plays a bot.
          items:
            type: string
        points:
          type:
          - array
          - 'null'
          description: What each of them earned. Null until then.
          items:
            type: number
      required:
      - game_id
      - player_ids
      - points
      - round
    Standing:
      type: object
      properties:
        rank:
          type: integer
          description: Counted from 1. Players who are level on merit share one.
        player_id:
          type: string
          description: The player.
        external_id:
          type:
          - string
          - 'null'
          description: Shown only to the portal.
        points:
          type: number
          description: 1 for a win, 0.5 for a draw.
        tie_break:
          type:
          - string
          - 'null'
          description: 'What puts them behind the rank above, if points do not: a game lost to a player
            who is level, weaker opponents, having come to no game, or having been removed. Today one
            of: head_to_head, opponents, absent, removed.'
          x-extensible-enum:
          - head_to_head
          - opponents
          - absent
          - removed
        left:
          type: boolean
          description: They left, or were removed, banned or erased, and are paired no more.
        name:
          type:
          - string
          - 'null'
          description: Fixed when they joined. Null once they are erased. Escape it.
        resting:
          type: boolean
          description: The organiser is leaving them out of the rounds to come.
      required:
      - external_id
      - left
      - name
      - player_id
      - points
      - rank
      - resting
      - tie_break
    Tournament:
      type: object
      properties:
        id:
          type: string
          description: The tournament's id.
        version:
          type: integer
          description: Grows with each change.
        status:
          type: string
          description: 'Today one of: waiting, playing, ended.'
          x-extensible-enum:
          - waiting
          - playing
          - ended
        paused:
          type: boolean
          description: Nobody came to `round`, or too few are not resting. Send `next-round`.
        level:
          type: integer
          description: The level of its games.
        round_count:
          type:
          - integer
          - 'null'
          description: How many rounds it is to have. If left out, null until the start.
        options:
          description: The options of its games.
          $ref: '#/components/schemas/Options'
        reference:
          type:
          - string
          - 'null'
          description: The portal's own id for it.
        organiser_id:
          type:
          - string
          - 'null'
          description: The player who made it. Null when its portal did.
        class_id:
          type:
          - string
          - 'null'
          description: The class for which it was made.
        invite_code:
          type:
          - string
          - 'null'
          description: For `POST /v1/tournaments/join`. Null once it has ended.
        created_at:
          type: string
          description: When it was made.
          format: date-time
        ended_at:
          type:
          - string
          - 'null'
          description: When it ended.
          format: date-time
        round:
          type:
          - integer
          - 'null'
          description: The round being played, or the last. Null before the first.
        pairings:
          type: array
          description: The tables of every round that counts. On a stream, of the latest.
          items:
            $ref: '#/components/schemas/Pairing'
        standings:
          type: array
          description: Best first. Before the start, in order of joining.
          items:
            $ref: '#/components/schemas/Standing'
        result:
          description: Null until it has ended.
          anyOf:
          - $ref: '#/components/schemas/TournamentResult'
          - type: 'null'
      required:
      - class_id
      - created_at
      - ended_at
      - id
      - invite_code
      - level
      - options
      - organiser_id
      - pairings
      - paused
      - reference
      - result
      - round
      - round_count
      - standings
      - status
      - version
      examples:
      - id: a41e07c95d3b68f2107c
        version: 5
        status: playing
        paused: false
        level: 1
        round_count: 1
        options:
          visibility: private
          points_to_win: 1
          turn_seconds: 60
          bot_delay_ms: 600
          declare: auto
          turn_over: keep_order
          first_leader: first_seat
          start: when_ready
          ready_seconds: 60
          coach: false
          round_pause_ms: 0
        reference: spring-cup
        organiser_id: null
        class_id: null
        invite_code: CH7MK4
        created_at: '2026-01-01T12:00:00.000Z'
        ended_at: null
        round: 1
        pairings:
        - round: 1
          game_id: c758a57045d7fcf0b4fb
          player_ids:
          - 9b1d44c07a3e5f28ab61
          - 27f6c8e013a94d5b7e42
          points: null
        standings:
        - rank: 1
          player_id: 9b1d44c07a3e5f28ab61
          external_id: pupil-17
          points: 0
          tie_break: null
          left: false
          name: Léa
          resting: false
        - rank: 1
          player_id: 27f6c8e013a94d5b7e42
          external_id: pupil-4
          points: 0
          tie_break: null
          left: false
          name: Tom
          resting: false
        result: null
    TournamentList:
      type: object
      properties:
        items:
          type: array
          description: Newest first.
          items:
            $ref: '#/components/schemas/Tournament'
        next_cursor:
          type:
          - string
          - 'null'
          description: Send it as `cursor` for the next page. Null on the last.
      required:
      - items
      - next_cursor
      examples:
      - items:
        - id: a41e07c95d3b68f2107c
          version: 5
          status: playing
          paused: false
          level: 1
          round_count: 1
          options:
            visibility: private
            points_to_win: 1
            turn_seconds: 60
            bot_delay_ms: 600
            declare: auto
            turn_over: keep_order
            first_leader: first_seat
            start: when_ready
            ready_seconds: 60
            coach: false
            round_pause_ms: 0
          reference: spring-cup
          organiser_id: null
          class_id: null
          invite_code: CH7MK4
          created_at: '2026-01-01T12:00:00.000Z'
          ended_at: null
          round: 1
          pairings:
          - round: 1
            game_id: c758a57045d7fcf0b4fb
            player_ids:
            - 9b1d44c07a3e5f28ab61
            - 27f6c8e013a94d5b7e42
            points: null
          standings:
          - rank: 1
            player_id: 9b1d44c07a3e5f28ab61
            external_id: pupil-17
            points: 0
            tie_break: null
            left: false
            name: Léa
            resting: false
          - rank: 1
            player_id: 27f6c8e013a94d5b7e42
            external_id: pupil-4
            points: 0
            tie_break: null
            left: false
            name: Tom
            resting: false
          result: null
        next_cursor: null
    JoinTournament:
      type: object
      properties:
        code:
          type: string
          minLength: 1
          maxLength: 200
          description: Case, spaces and dashes do not matter.
      required:
      - code
      additionalProperties: false
      examples:
      - code: CH7MK4
    NextRound:
      type: object
      properties:
        round:
          type: integer
          minimum: 1
          maximum: 20
          description: The Tournament's `round`.
      required:
      - round
      additionalProperties: false
      examples:
      - round: 1
    EntrantChange:
      type: object
      properties:
        name:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 40
          description: Their name in this tournament. A number is added if it is taken.
        resting:
          description: Leave them out of the rounds to come, until this is cleared.
          type:
          - boolean
          - 'null'
      additionalProperties: false
      examples:
      - name: Léa B.
    Health:
      type: object
      properties:
        status:
          type: string
          description: 'Today one of: ok.'
          x-extensible-enum:
          - ok
      required:
      - status
      examples:
      - status: ok
    StoreHealth:
      type: object
      properties:
        durability:
          type: string
          description: 'When Redis writes to disk. Today one of: always, everysec, none, unknown.'
          x-extensible-enum:
          - always
          - everysec
          - none
          - unknown
        eviction_policy:
          type: string
          description: Anything but `noeviction` can lose games.
      required:
      - durability
      - eviction_policy
    Readiness:
      type: object
      properties:
        status:
          type: string
          description: 'Today one of: ok.'
          x-extensible-enum:
          - ok
        store:
          description: The weakest of the Redis primaries.
          $ref: '#/components/schemas/StoreHealth'
        workers:
          type: integer
          description: Live workers. With none, bots and clocks stand still.
        warnings:
          type: array
          description: What an operator should put right.
          items:
            type: string
      required:
      - status
      - store
      - warnings
      - workers
      examples:
      - status: ok
        store:
          durability: always
          eviction_policy: noeviction
        workers: 1
        warnings: []
    LoggedOptions:
      type: object
      properties:
        visibility:
          type: string
          description: 'Today one of: private, public.'
          x-extensible-enum:
          - private
          - public
        points_to_win:
          type: integer
          description: A round won is a point.
        turn_seconds:
          type: integer
          description: 0 for untimed.
        bot_delay_ms:
          type: integer
          description: A bot's pause before its turn.
        declare:
          type: string
          description: 'Whether players must call Rami themselves. Today one of: auto, manual.'
          x-extensible-enum:
          - auto
          - manual
        turn_over:
          type: string
          description: 'How the discard pile becomes the stock. Today one of: keep_order, shuffle.'
          x-extensible-enum:
          - keep_order
          - shuffle
        first_leader:
          type: string
          description: 'Today one of: first_seat, random.'
          x-extensible-enum:
          - first_seat
          - random
        start:
          type: string
          description: 'Whether a ready check comes before the deal. Today one of: when_full, when_ready.'
          x-extensible-enum:
          - when_full
          - when_ready
        ready_seconds:
          type: integer
          description: How long the ready check lasts.
        coach:
          type: boolean
          description: Players may ask for hints.
        round_pause_ms:
          type: integer
          description: After a round, no bot moves and no clock runs for this long.
      required:
      - visibility
      - points_to_win
      - turn_seconds
      - bot_delay_ms
      - declare
      - turn_over
      - first_leader
    Deal:
      type: object
      properties:
        hands:
          type: array
          items:
            type: array
            items:
              type: string
          description: One for each seat. In `dealt`, others' are hidden until the end.
        face_up:
          type: string
          description: Starts the discard pile.
        stock:
          type: array
          items:
            type: string
          description: Top card first. Hidden until the end.
      required:
      - hands
      - face_up
      - stock
    CreatedData:
      type: object
      properties:
        game_id:
          type: string
          description: The game's id.
        rules_version:
          type: integer
          description: The version of the rules that the game is played under.
        level:
          type: integer
          description: See `/v1/levels`.
        players:
          type: integer
          description: The number of seats.
        options:
          $ref: '#/components/schemas/LoggedOptions'
          description: As chosen at creation. A log of older rules lacks those that came later.
        scripted:
          type: boolean
          description: Its creator chose the cards, or it is for practice.
        deals:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Deal'
          description: The cards that its creator chose. Hidden until the end.
        seed_commitment:
          type: string
          description: The SHA-256 of the seed that the export reveals.
        leader:
          type:
          - integer
          - 'null'
          description: The seat that plays first. In `created`, only a rematch names one.
        bots_version:
          type: integer
          description: The version of the bots.
        portal_id:
          type:
          - string
          - 'null'
          description: The game's portal.
        creator_id:
          type:
          - string
          - 'null'
          description: The player who made the table.
        quick_play:
          type: boolean
          description: Quick-play made the table.
        tournament_id:
          type:
          - string
          - 'null'
          description: The tournament that made the game.
        group_id:
          type:
          - string
          - 'null'
          description: Stands for the table's group.
        rematch_of:
          type:
          - string
          - 'null'
          description: The game that this one follows.
        practice:
          type:
          - string
          - 'null'
          x-extensible-enum:
          - across_ten
          - between
          - chameleon
          - next
          - previous
          description: 'The skill that its deals are made for. Today one of: across_ten, between, chameleon,
            next, previous.'
      required:
      - game_id
      - rules_version
      - level
      - players
      - options
      - scripted
      - deals
      - seed_commitment
      - leader
    CreatedEvent:
      type: object
      properties:
        version:
          type: integer
          description: Counted from 1, with no gap.
        type:
          type: string
          enum:
          - created
          description: Its type.
        at:
          type: string
          description: When it happened.
          format: date-time
        data:
          $ref: '#/components/schemas/CreatedData'
          description: Its fields.
        hash:
          type: string
          description: Covers this event and all before it.
      required:
      - at
      - data
      - hash
      - type
      - version
    JoinedData:
      type: object
      properties:
        seat:
          type: integer
          description: Counted from 0.
        player_id:
          type:
          - string
          - 'null'
          description: For a human.
        difficulty:
          type:
          - string
          - 'null'
          x-extensible-enum:
          - easy
          - hard
          - normal
          description: 'For a bot. Today one of: easy, hard, normal.'
        ready_when_online:
          type: boolean
          description: The player's client does not know the ready check.
        always_ready:
          type: boolean
          description: 'Only under rules 2: the player skips the ready check.'
      required:
      - seat
      - player_id
      - difficulty
    JoinedEvent:
      type: object
      properties:
        version:
          type: integer
          description: Counted from 1, with no gap.
        type:
          type: string
          enum:
          - joined
          description: Its type.
        at:
          type: string
          description: When it happened.
          format: date-time
        data:
          $ref: '#/components/schemas/JoinedData'
          description: Its fields.
        hash:
          type: string
          description: Covers this event and all before it.
      required:
      - at
      - data
      - hash
      - type
      - version
    LeftData:
      type: object
      properties:
        seat:
          type: integer
          description: Counted from 0.
        player_id:
          type:
          - string
          - 'null'
          description: For a human.
        difficulty:
          type:
          - string
          - 'null'
          x-extensible-enum:
          - easy
          - hard
          - normal
          description: 'For a bot. Today one of: easy, hard, normal.'
        reason:
          type:
          - string
          - 'null'
          x-extensible-enum:
          - not_ready
          description: 'Why. In `left`, only if it was not by choice. Today one of: not_ready.'
      required:
      - seat
      - player_id
      - difficulty
    LeftEvent:
      type: object
      properties:
        version:
          type: integer
          description: Counted from 1, with no gap.
        type:
          type: string
          enum:
          - left
          description: Its type.
        at:
          type: string
          description: When it happened.
          format: date-time
        data:
          $ref: '#/components/schemas/LeftData'
          description: Its fields.
        hash:
          type: string
          description: Covers this event and all before it.
      required:
      - at
      - data
      - hash
      - type
      - version
    ReadiedData:
      type: object
      properties:
        seat:
          type: integer
          description: Counted from 0.
        entropy:
          type:
          - string
          - 'null'
          description: What the player added to the seed.
      required:
      - seat
      - entropy
    ReadiedEvent:
      type: object
      properties:
        version:
          type: integer
          description: Counted from 1, with no gap.
        type:
          type: string
          enum:
          - readied
          description: Its type.
        at:
          type: string
          description: When it happened.
          format: date-time
        data:
          $ref: '#/components/schemas/ReadiedData'
          description: Its fields.
        hash:
          type: string
          description: Covers this event and all before it.
      required:
      - at
      - data
      - hash
      - type
      - version
    WentAwayData:
      type: object
      properties:
        seat:
          type: integer
          description: Counted from 0.
      required:
      - seat
    WentAwayEvent:
      type: object
      properties:
        version:
          type: integer
          description: Counted from 1, with no gap.
        type:
          type: string
          enum:
          - went_away
          description: Its type.
        at:
          type: string
          description: When it happened.
          format: date-time
        data:
          $ref: '#/components/schemas/WentAwayData'
          description: Its fields.
        hash:
          type: string
          description: Covers this event and all before it.
      required:
      - at
      - data
      - hash
      - type
      - version
    CameBackData:
      type: object
      properties:
        seat:
          type: integer
          description: Counted from 0.
      required:
      - seat
    CameBackEvent:
      type: object
      properties:
        version:
          type: integer
          description: Counted from 1, with no gap.
        type:
          type: string
          enum:
          - came_back
          description: Its type.
        at:
          type: string
          description: When it happened.
          format: date-time
        data:
          $ref: '#/components/schemas/CameBackData'
          description: Its fields.
        hash:
          type: string
          description: Covers this event and all before it.
      required:
      - at
      - data
      - hash
      - type
      - version
    NextTurn:
      type: object
      properties:
        seat:
          type: integer
          description: Counted from 0.
        deadline:
          type:
          - string
          - 'null'
          description: In RFC 3339. Null when untimed.
      required:
      - seat
      - deadline
    DealtData:
      type: object
      properties:
        round:
          type: integer
          description: Counted from 1.
        leader:
          type: integer
          description: The seat that plays first. In `created`, only a rematch names one.
        hands:
          type: array
          items:
            type:
            - array
            - 'null'
            items:
              type: string
          description: One for each seat. In `dealt`, others' are hidden until the end.
        face_up:
          type: string
          description: Starts the discard pile.
        stock:
          type:
          - array
          - 'null'
          items:
            type: string
          description: Top card first. Hidden until the end.
        next:
          $ref: '#/components/schemas/NextTurn'
          description: The turn that the event opens.
      required:
      - round
      - leader
      - hands
      - face_up
      - stock
      - next
    DealtEvent:
      type: object
      properties:
        version:
          type: integer
          description: Counted from 1, with no gap.
        type:
          type: string
          enum:
          - dealt
          description: Its type.
        at:
          type: string
          description: When it happened.
          format: date-time
        data:
          $ref: '#/components/schemas/DealtData'
          description: Its fields.
        hash:
          type: string
          description: Covers this event and all before it.
      required:
      - at
      - data
      - hash
      - type
      - version
    HintedData:
      type: object
      properties:
        seat:
          type: integer
          description: Counted from 0.
      required:
      - seat
    HintedEvent:
      type: object
      properties:
        version:
          type: integer
          description: Counted from 1, with no gap.
        type:
          type: string
          enum:
          - hinted
          description: Its type.
        at:
          type: string
          description: When it happened.
          format: date-time
        data:
          $ref: '#/components/schemas/HintedData'
          description: Its fields.
        hash:
          type: string
          description: Covers this event and all before it.
      required:
      - at
      - data
      - hash
      - type
      - version
    DrewData:
      type: object
      properties:
        seat:
          type: integer
          description: Counted from 0.
        pile:
          type: string
          x-extensible-enum:
          - discard
          - stock
          description: 'Where the card was drawn from. Today one of: discard, stock.'
        card:
          type:
          - string
          - 'null'
          description: The card. One that another drew from the stock is hidden until the end.
      required:
      - seat
      - pile
      - card
    DrewEvent:
      type: object
      properties:
        version:
          type: integer
          description: Counted from 1, with no gap.
        type:
          type: string
          enum:
          - drew
          description: Its type.
        at:
          type: string
          description: When it happened.
          format: date-time
        data:
          $ref: '#/components/schemas/DrewData'
          description: Its fields.
        hash:
          type: string
          description: Covers this event and all before it.
      required:
      - at
      - data
      - hash
      - type
      - version
    ReshuffledData:
      type: object
      properties:
        stock_size:
          type: integer
          description: The whole discard pile is now the stock.
        stock:
          type:
          - array
          - 'null'
          items:
            type: string
          description: Top card first. Hidden until the end.
      required:
      - stock_size
      - stock
    ReshuffledEvent:
      type: object
      properties:
        version:
          type: integer
          description: Counted from 1, with no gap.
        type:
          type: string
          enum:
          - reshuffled
          description: Its type.
        at:
          type: string
          description: When it happened.
          format: date-time
        data:
          $ref: '#/components/schemas/ReshuffledData'
          description: Its fields.
        hash:
          type: string
          description: Covers this event and all before it.
      required:
      - at
      - data
      - hash
      - type
      - version
    DiscardedData:
      type: object
      properties:
        seat:
          type: integer
          description: Counted from 0.
        card:
          type: string
          description: The card. One that another drew from the stock is hidden until the end.
        next:
          anyOf:
          - $ref: '#/components/schemas/NextTurn'
          - type: 'null'
          description: The turn that the event opens.
      required:
      - seat
      - card
      - next
    DiscardedEvent:
      type: object
      properties:
        version:
          type: integer
          description: Counted from 1, with no gap.
        type:
          type: string
          enum:
          - discarded
          description: Its type.
        at:
          type: string
          description: When it happened.
          format: date-time
        data:
          $ref: '#/components/schemas/DiscardedData'
          description: Its fields.
        hash:
          type: string
          description: Covers this event and all before it.
      required:
      - at
      - data
      - hash
      - type
      - version
    RamiData:
      type: object
      properties:
        seat:
          type: integer
          description: Counted from 0.
        runs:
          type: array
          items:
            type: array
            items:
              type: string
          description: The winning hand.
        chameleon_as:
          type:
          - integer
          - 'null'
          description: The number that the Chameleon stood for.
      required:
      - seat
      - runs
      - chameleon_as
    RamiEvent:
      type: object
      properties:
        version:
          type: integer
          description: Counted from 1, with no gap.
        type:
          type: string
          enum:
          - rami
          description: Its type.
        at:
          type: string
          description: When it happened.
          format: date-time
        data:
          $ref: '#/components/schemas/RamiData'
          description: Its fields.
        hash:
          type: string
          description: Covers this event and all before it.
      required:
      - at
      - data
      - hash
      - type
      - version
    TimedOutData:
      type: object
      properties:
        seat:
          type: integer
          description: Counted from 0.
      required:
      - seat
    TimedOutEvent:
      type: object
      properties:
        version:
          type: integer
          description: Counted from 1, with no gap.
        type:
          type: string
          enum:
          - timed_out
          description: Its type.
        at:
          type: string
          description: When it happened.
          format: date-time
        data:
          $ref: '#/components/schemas/TimedOutData'
          description: Its fields.
        hash:
          type: string
          description: Covers this event and all before it.
      required:
      - at
      - data
      - hash
      - type
      - version
    ForfeitedData:
      type: object
      properties:
        seat:
          type: integer
          description: Counted from 0.
        reason:
          type: string
          x-extensible-enum:
          - removed
          - resigned
          - timeouts
          description: 'Why. In `left`, only if it was not by choice. Today one of: removed, resigned,
            timeouts.'
        cards:
          type:
          - array
          - 'null'
          items:
            type: string
          description: The hand, now under the stock. Hidden until the end.
        next:
          anyOf:
          - $ref: '#/components/schemas/NextTurn'
          - type: 'null'
          description: The turn that the event opens.
      required:
      - seat
      - reason
      - cards
      - next
    ForfeitedEvent:
      type: object
      properties:
        version:
          type: integer
          description: Counted from 1, with no gap.
        type:
          type: string
          enum:
          - forfeited
          description: Its type.
        at:
          type: string
          description: When it happened.
          format: date-time
        data:
          $ref: '#/components/schemas/ForfeitedData'
          description: Its fields.
        hash:
          type: string
          description: Covers this event and all before it.
      required:
      - at
      - data
      - hash
      - type
      - version
    StalemateData:
      type: object
      properties:
        round:
          type: integer
          description: Counted from 1.
      required:
      - round
    StalemateEvent:
      type: object
      properties:
        version:
          type: integer
          description: Counted from 1, with no gap.
        type:
          type: string
          enum:
          - stalemate
          description: Its type.
        at:
          type: string
          description: When it happened.
          format: date-time
        data:
          $ref: '#/components/schemas/StalemateData'
          description: Its fields.
        hash:
          type: string
          description: Covers this event and all before it.
      required:
      - at
      - data
      - hash
      - type
      - version
    EndedData:
      type: object
      properties:
        winner:
          type:
          - integer
          - 'null'
          description: A seat.
        reason:
          type: string
          x-extensible-enum:
          - abandoned
          - cancelled
          - forfeit
          - points
          - stalemate
          description: 'Why. In `left`, only if it was not by choice. Today one of: abandoned, cancelled,
            forfeit, points, stalemate.'
      required:
      - winner
      - reason
    EndedEvent:
      type: object
      properties:
        version:
          type: integer
          description: Counted from 1, with no gap.
        type:
          type: string
          enum:
          - ended
          description: Its type.
        at:
          type: string
          description: When it happened.
          format: date-time
        data:
          $ref: '#/components/schemas/EndedData'
          description: Its fields.
        hash:
          type: string
          description: Covers this event and all before it.
      required:
      - at
      - data
      - hash
      - type
      - version
    KnownEvent:
      description: 'An Event of one of today''s types. Check `type` first: more will come.'
      oneOf:
      - $ref: '#/components/schemas/CreatedEvent'
      - $ref: '#/components/schemas/JoinedEvent'
      - $ref: '#/components/schemas/LeftEvent'
      - $ref: '#/components/schemas/ReadiedEvent'
      - $ref: '#/components/schemas/WentAwayEvent'
      - $ref: '#/components/schemas/CameBackEvent'
      - $ref: '#/components/schemas/DealtEvent'
      - $ref: '#/components/schemas/HintedEvent'
      - $ref: '#/components/schemas/DrewEvent'
      - $ref: '#/components/schemas/ReshuffledEvent'
      - $ref: '#/components/schemas/DiscardedEvent'
      - $ref: '#/components/schemas/RamiEvent'
      - $ref: '#/components/schemas/TimedOutEvent'
      - $ref: '#/components/schemas/ForfeitedEvent'
      - $ref: '#/components/schemas/StalemateEvent'
      - $ref: '#/components/schemas/EndedEvent'
      discriminator:
        propertyName: type
        mapping:
          created: '#/components/schemas/CreatedEvent'
          joined: '#/components/schemas/JoinedEvent'
          left: '#/components/schemas/LeftEvent'
          readied: '#/components/schemas/ReadiedEvent'
          went_away: '#/components/schemas/WentAwayEvent'
          came_back: '#/components/schemas/CameBackEvent'
          dealt: '#/components/schemas/DealtEvent'
          hinted: '#/components/schemas/HintedEvent'
          drew: '#/components/schemas/DrewEvent'
          reshuffled: '#/components/schemas/ReshuffledEvent'
          discarded: '#/components/schemas/DiscardedEvent'
          rami: '#/components/schemas/RamiEvent'
          timed_out: '#/components/schemas/TimedOutEvent'
          forfeited: '#/components/schemas/ForfeitedEvent'
          stalemate: '#/components/schemas/StalemateEvent'
          ended: '#/components/schemas/EndedEvent'
  responses:
    Problem400:
      description: '`malformed_json`, `bad_request`'
      headers:
        Server-Time:
          $ref: '#/components/headers/Server-Time'
        X-Request-Id:
          $ref: '#/components/headers/X-Request-Id'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            type: about:blank
            title: Bad Request
            status: 400
            code: malformed_json
            detail: The body is not valid JSON (Input data was truncated).
    Problem401:
      description: '`unauthenticated`'
      headers:
        Server-Time:
          $ref: '#/components/headers/Server-Time'
        X-Request-Id:
          $ref: '#/components/headers/X-Request-Id'
        WWW-Authenticate:
          $ref: '#/components/headers/WWW-Authenticate'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            type: about:blank
            title: Unauthorized
            status: 401
            code: unauthenticated
            detail: 'Send `Authorization: Bearer` with a valid token or key.'
    Problem403:
      description: '`forbidden`, `not_seated`'
      headers:
        Server-Time:
          $ref: '#/components/headers/Server-Time'
        X-Request-Id:
          $ref: '#/components/headers/X-Request-Id'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            type: about:blank
            title: Forbidden
            status: 403
            code: forbidden
            detail: Only a portal can do this. Send the portal's key.
    Problem404:
      description: '`not_found`'
      headers:
        Server-Time:
          $ref: '#/components/headers/Server-Time'
        X-Request-Id:
          $ref: '#/components/headers/X-Request-Id'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            type: about:blank
            title: Not Found
            status: 404
            code: not_found
            detail: There is no such game, or it is not yours to see.
    Problem409:
      description: '`not_your_turn`, `wrong_phase`, `card_not_in_hand`, `not_rami`, `version_conflict`,
        `table_full`, `not_started`, `already_started`, `game_over`, `game_not_over`, `table_not_full`,
        `log_unreadable`, `game_not_settled`, `coach_off`, `class_full`, `tournament_full`, `too_few_players`,
        `tournament_over`'
      headers:
        Server-Time:
          $ref: '#/components/headers/Server-Time'
        X-Request-Id:
          $ref: '#/components/headers/X-Request-Id'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            type: about:blank
            title: Conflict
            status: 409
            code: not_your_turn
            detail: It is seat 1's turn. Wait for yours.
    Problem413:
      description: '`body_too_large`'
      headers:
        Server-Time:
          $ref: '#/components/headers/Server-Time'
        X-Request-Id:
          $ref: '#/components/headers/X-Request-Id'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            type: about:blank
            title: Content Too Large
            status: 413
            code: body_too_large
            detail: Send at most 64 KiB.
    Problem415:
      description: '`unsupported_media_type`'
      headers:
        Server-Time:
          $ref: '#/components/headers/Server-Time'
        X-Request-Id:
          $ref: '#/components/headers/X-Request-Id'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            type: about:blank
            title: Unsupported Media Type
            status: 415
            code: unsupported_media_type
            detail: 'Send the header `Content-Type: application/json`.'
    Problem422:
      description: '`invalid_request`, `idempotency_key_reused`'
      headers:
        Server-Time:
          $ref: '#/components/headers/Server-Time'
        X-Request-Id:
          $ref: '#/components/headers/X-Request-Id'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            type: about:blank
            title: Unprocessable Content
            status: 422
            code: invalid_request
            detail: 'card: A card is a string: send "7".'
    Problem429:
      description: '`rate_limited`'
      headers:
        Server-Time:
          $ref: '#/components/headers/Server-Time'
        X-Request-Id:
          $ref: '#/components/headers/X-Request-Id'
        Retry-After:
          $ref: '#/components/headers/Retry-After'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            type: about:blank
            title: Too Many Requests
            status: 429
            code: rate_limited
            detail: Too many requests. Try again in 12 s.
    Problem503:
      description: '`unavailable`'
      headers:
        Server-Time:
          $ref: '#/components/headers/Server-Time'
        X-Request-Id:
          $ref: '#/components/headers/X-Request-Id'
        Retry-After:
          $ref: '#/components/headers/Retry-After'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            type: about:blank
            title: Service Unavailable
            status: 503
            code: unavailable
            detail: The store is unavailable. Try again shortly, with the same Idempotency-Key.
  parameters:
    IdempotencyKey:
      name: Idempotency-Key
      description: New random text. For a day, a retry with it gets the first answer and changes nothing.
      schema:
        type: string
        pattern: ^[ -~]{1,255}$
      in: header
    Prefer:
      name: Prefer
      description: With `return=minimal` (RFC 7240), the answer is a MinimalGame. Leave it out in a generated
        client, which expects a Game.
      schema:
        type: string
      in: header
      x-answer:
        $ref: '#/components/schemas/MinimalGame'
    IfNoneMatch:
      name: If-None-Match
      description: 'An `ETag`: answer 304 if it still holds.'
      schema:
        type: string
      in: header
    LastEventId:
      name: Last-Event-ID
      description: Resume after this version.
      schema:
        type: string
        pattern: ^[0-9]{1,10}$
      in: header
  headers:
    Server-Time:
      description: The server's clock, in RFC 3339, for countdowns.
      required: true
      schema:
        type: string
    X-Request-Id:
      description: 'Names the request in the log: yours, if `[A-Za-z0-9-]{1,64}`.'
      required: true
      schema:
        type: string
    Retry-After:
      description: Seconds to wait before trying again.
      required: true
      schema:
        type: string
    WWW-Authenticate:
      description: Always `Bearer`.
      required: true
      schema:
        type: string
  securitySchemes:
    bearer:
      type: http
      scheme: bearer
      description: A player token, a portal key, or the token of a class's device.
    ticket:
      type: apiKey
      in: query
      name: ticket
      description: For a stream.
    metrics:
      type: http
      scheme: bearer
      description: RAMI_METRICS_TOKEN.
