# The weights that hints use for draw 3. A line's score is the sum of its points.
# Each weight's range stands after its comment. Made by:
#   advisor tune --weights textbook --games 400000 --seed 1 --out known.yaml
#   advisor tune --weights known.yaml --stock forgotten --games 3000000 --seed 2 --out default.yaml
# The weight of a redeal was then chosen from games with two and five redeals.
# For few redeals, start.yaml had the unknown stock's figures, with round numbers for playing a card now or later:
#   advisor tune --weights start.yaml --vegas --stock learned --games 1200000 --seed 3 --out default.yaml
version: 3
tips_off: []  # such as [4, 9]

# Used when the order of the stock is known, or is being noted on a first pass.
known_stock:
  tip1:  # Look before you draw
    each_move: -0.78           # each card moved: not every move is useful (-5 to -0.05)
    redeal: -40                # using up a redeal, where they are limited (-40 to 0)
  tip2:  # Aces and twos go up
    low_from_column: 4.4       # an ace or two up from a column (1 to 15)
    low_from_waste: 0.64       # an ace or two up from the waste (0.5 to 15)
    playable_in_reach: 4.4     # each more stock card that surfaces and plays (0 to 10)
    ready_in_reach: 0.8        # each more stock card that surfaces and can go up (0 to 10)
    card_in_reach: 0           # each more stock card that surfaces at all (0 to 5)
    card_buried: -0.38         # each more stock card that does not surface (-8 to 0)
  tip3:  # Safe foundation plays
    safe_from_column: 2.73     # a safe card up from a column (1 to 15)
    safe_from_waste: 1.58      # a safe card up from the waste (0.5 to 15)
  tip4:  # Mobility
    still_needed: -0.38        # an unsafe card up: each card that may need it (-10 to -0.2)
    rank_ahead: -0.18          # an unsafe card up: each rank ahead of the other colour (-5 to 0)
    take_back: -2.74           # a card taken back, besides what going up can earn (-15 to 0)
    opens_place: 0.56          # a waste card that another card in view fits on (0 to 10)
    place_for_unseen: 1.31     # each more unseen card that would have a move (0 to 8)
    by_shared_place: -2.67     # turning a card by taking a place that its twin may need (-15 to 0)
  tip5:  # Columns before waste
    waste_to_column: -1.89     # a waste card to a column (-15 to -0.2)
    twin_unseen: -6.62         # a waste card placed where its unseen twin may need to go (-20 to 0)
    twin_waiting: -2.7         # a waste card placed where its twin could go from a column (-20 to 0)
    far_from_home: -0.58       # a waste card placed: each unseen card that must go up first (-5 to 0)
  tip6:  # Turn cards up
    turn_card: 10              # turning up a card (5 to 40)
    by_unsafe_play: -3.15      # turning it by an unsafe foundation play (-15 to 0)
    turn_up_left: 6.27         # each other card that can be turned up afterwards (0 to 15)
    turn_up_near: 2.01         # each card that one more waste play would turn up (0 to 15)
  tip7:  # Deepest pile first
    each_face_down: 5.25       # each face-down card in the column turned (0.3 to 10)
    clears_for_king: 2.69      # turning a column's last card while a king waits (0 to 15)
  tip8:  # The useful king
    king_with_queen: 1.63      # a king placed, with a queen in view to take (0.5 to 15)
    king_without_queen: -3.79  # a king placed, with no queen to take (-15 to 0)
    king_shut_out: -4.7        # a waste king placed: each buried king left no column (-15 to 0)
  tip9:  # Delay emptying a column
    empty_no_king: -2.12       # emptying a column with no king to use it (-15 to -0.5)
    empty_for_king: 0.63       # emptying a column for a waiting king (0.2 to 15)

# Used when it is not. A card passed over then is passed over every time, so more is played.
unknown_stock:
  tip1:  # Look before you draw
    each_move: -1.46           # each card moved: not every move is useful (-5 to -0.05)
    redeal: -40                # using up a redeal, where they are limited (-40 to 0)
    place_now: 9.34            # a waste card to a column before a blind draw (0.5 to 20)
    waste_up_now: 7.19         # a waste card up before a blind draw (0.5 to 20)
    column_up_now: 3.89        # an unsafe column card up before a blind draw (0 to 15)
  tip2:  # Aces and twos go up
    low_from_column: 4.58      # an ace or two up from a column (1 to 15)
    low_from_waste: 5.39       # an ace or two up from the waste (0.5 to 15)
    shifts_threes: -0.16       # a waste play that shifts the threes (-10 to 0)
    early_in_pass: -1.9        # a waste play, by the share of the pass to come (-10 to 0)
  tip3:  # Safe foundation plays
    safe_from_column: 2.56     # a safe card up from a column (1 to 15)
    safe_from_waste: 1.17      # a safe card up from the waste (0.5 to 15)
  tip4:  # Mobility
    still_needed: -0.8         # an unsafe card up: each card that may need it (-10 to -0.2)
    rank_ahead: -1.27          # an unsafe card up: each rank ahead of the other colour (-5 to 0)
    take_back: -0.63           # a card taken back, besides what going up can earn (-15 to 0)
    opens_place: 3.32          # a waste card that another card in view fits on (0 to 10)
    place_for_unseen: 2.87     # each more unseen card that would have a move (0 to 8)
    by_shared_place: -2.68     # turning a card by taking a place that its twin may need (-15 to 0)
  tip5:  # Columns before waste
    waste_to_column: -0.96     # a waste card to a column (-15 to -0.2)
    twin_unseen: -3.21         # a waste card placed where its unseen twin may need to go (-20 to 0)
    twin_waiting: -2.89        # a waste card placed where its twin could go from a column (-20 to 0)
    far_from_home: -0.27       # a waste card placed: each unseen card that must go up first (-5 to 0)
  tip6:  # Turn cards up
    turn_card: 15.61           # turning up a card (5 to 40)
    by_unsafe_play: -0.78      # turning it by an unsafe foundation play (-15 to 0)
    turn_up_left: 4.27         # each other card that can be turned up afterwards (0 to 15)
  tip7:  # Deepest pile first
    each_face_down: 4.61       # each face-down card in the column turned (0.3 to 10)
    clears_for_king: 5.14      # turning a column's last card while a king waits (0 to 15)
  tip8:  # The useful king
    king_with_queen: 4.02      # a king placed, with a queen in view to take (0.5 to 15)
    king_without_queen: -2.56  # a king placed, with no queen to take (-15 to 0)
    king_shut_out: -1.66       # a waste king placed: each buried king left no column (-15 to 0)
  tip9:  # Delay emptying a column
    empty_no_king: -3.04       # emptying a column with no king to use it (-15 to -0.5)
    empty_for_king: 0.99       # emptying a column for a waiting king (0.2 to 15)

# Used instead of both when five redeals or fewer are left. Each draw is then a decision.
few_redeals:
  tip1:  # Look before you draw
    each_move: -2.74           # each card moved: not every move is useful (-5 to -0.05)
    redeal: -40                # using up a redeal, where they are limited (-40 to 0)
    place_now: 10.16           # a waste card to a column before a blind draw (0.5 to 20)
    waste_up_now: 10.18        # a waste card up before a blind draw (0.5 to 20)
    column_up_now: 6.37        # an unsafe column card up before a blind draw (0 to 15)
    last_pass: 6.8             # a waste play on the last pass (0 to 25)
    pass_to_come: -0.79        # a waste card to a column: each redeal left (-10 to 0)
  tip2:  # Aces and twos go up
    low_from_column: 4.82      # an ace or two up from a column (1 to 15)
    low_from_waste: 3.28       # an ace or two up from the waste (0.5 to 15)
    playable_in_reach: 0.85    # each more stock card that surfaces and plays (0 to 10)
    ready_in_reach: 2.54       # each more stock card that surfaces and can go up (0 to 10)
    card_in_reach: 0.7         # each more stock card that surfaces at all (0 to 5)
    card_buried: -0.37         # each more stock card that does not surface (-8 to 0)
    shifts_threes: -0.25       # a waste play that shifts the threes (-10 to 0)
    early_in_pass: -1.46       # a waste play, by the share of the pass to come (-10 to 0)
  tip3:  # Safe foundation plays
    safe_from_column: 4.08     # a safe card up from a column (1 to 15)
    safe_from_waste: 1.24      # a safe card up from the waste (0.5 to 15)
  tip4:  # Mobility
    still_needed: -0.66        # an unsafe card up: each card that may need it (-10 to -0.2)
    rank_ahead: -1.54          # an unsafe card up: each rank ahead of the other colour (-5 to 0)
    take_back: -2.03           # a card taken back, besides what going up can earn (-15 to 0)
    opens_place: 4.14          # a waste card that another card in view fits on (0 to 10)
    place_for_unseen: 2.8      # each more unseen card that would have a move (0 to 8)
    by_shared_place: -3.87     # turning a card by taking a place that its twin may need (-15 to 0)
  tip5:  # Columns before waste
    waste_to_column: -0.76     # a waste card to a column (-15 to -0.2)
    twin_unseen: -0.87         # a waste card placed where its unseen twin may need to go (-20 to 0)
    twin_waiting: -7.24        # a waste card placed where its twin could go from a column (-20 to 0)
    far_from_home: -0.1        # a waste card placed: each unseen card that must go up first (-5 to 0)
  tip6:  # Turn cards up
    turn_card: 13.31           # turning up a card (5 to 40)
    by_unsafe_play: -2.63      # turning it by an unsafe foundation play (-15 to 0)
    turn_up_left: 3.67         # each other card that can be turned up afterwards (0 to 15)
    turn_up_near: 3.77         # each card that one more waste play would turn up (0 to 15)
  tip7:  # Deepest pile first
    each_face_down: 6.67       # each face-down card in the column turned (0.3 to 10)
    clears_for_king: 3.64      # turning a column's last card while a king waits (0 to 15)
  tip8:  # The useful king
    king_with_queen: 6.74      # a king placed, with a queen in view to take (0.5 to 15)
    king_without_queen: -6.26  # a king placed, with no queen to take (-15 to 0)
    king_shut_out: -2.01       # a waste king placed: each buried king left no column (-15 to 0)
  tip9:  # Delay emptying a column
    empty_no_king: -2.48       # emptying a column with no king to use it (-15 to -0.5)
    empty_for_king: 1.23       # emptying a column for a waiting king (0.2 to 15)
