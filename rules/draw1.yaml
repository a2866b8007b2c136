# The weights that hints use for draw 1. A line's score is the sum of its points.
# Each weight's range stands after its comment. Made by:
#   advisor tune --weights default --draw 1 --time 240 --jobs 1 --seed 3 --out known.yaml
#   advisor tune --weights known.yaml --draw 1 --stock forgotten --time 60 --jobs 1 --seed 4 --out draw1.yaml
# The weight of a redeal was then chosen from games with two and five redeals.
# For few redeals, start.yaml had the unknown stock's figures, with round numbers for playing a card now or later:
#   advisor tune --weights start.yaml --draw 1 --redeals 2 --stock learned --games 250000 --seed 3 --out draw1.yaml
version: 3
tips_off: []  # such as [4, 9]

# Used when the order of the stock is known, or is being noted on a first pass.
known_stock:
  tip1:  # Look before you draw
    each_move: -0.54           # each card moved: not every move is useful (-5 to -0.05)
    redeal: -40                # using up a redeal, where they are limited (-40 to 0)
  tip2:  # Aces and twos go up
    low_from_column: 3.99      # an ace or two up from a column (1 to 15)
    low_from_waste: 2.65       # an ace or two up from the waste (0.5 to 15)
    playable_in_reach: 4.24    # each more stock card that surfaces and plays (0 to 10)
    ready_in_reach: 0.28       # each more stock card that surfaces and can go up (0 to 10)
    card_in_reach: 0.38        # each more stock card that surfaces at all (0 to 5)
    card_buried: -0.82         # each more stock card that does not surface (-8 to 0)
    locked_in: 0               # each more of those with no playable card before it (-10 to 0)
  tip3:  # Safe foundation plays
    safe_from_column: 2.88     # a safe card up from a column (1 to 15)
    safe_from_waste: 1.17      # a safe card up from the waste (0.5 to 15)
  tip4:  # Mobility
    still_needed: -0.44        # an unsafe card up: each card that may need it (-10 to -0.2)
    rank_ahead: -0.59          # an unsafe card up: each rank ahead of the other colour (-5 to 0)
    take_back: -3.49           # a card taken back, besides what going up can earn (-15 to 0)
    opens_place: 1.29          # a waste card that another card in view fits on (0 to 10)
    place_for_unseen: 2.26     # each more unseen card that would have a move (0 to 8)
    by_shared_place: -2.86     # turning a card by taking a place that its twin may need (-15 to 0)
    follows_on: 0              # each more stock card that plays after another has (0 to 10)
    displaced: 0               # each more card with no place, whose twin has one (-10 to 0)
  tip5:  # Columns before waste
    waste_to_column: -1.69     # a waste card to a column (-15 to -0.2)
    twin_unseen: -8.86         # a waste card placed where its unseen twin may need to go (-20 to 0)
    twin_waiting: -0.72        # a waste card placed where its twin could go from a column (-20 to 0)
    far_from_home: -0.88       # a waste card placed: each unseen card that must go up first (-5 to 0)
    twin_far_from_home: 0      # the same for its unseen twin (-5 to 0)
    high_card_out: 0           # a waste card played: each rank above the ace (0 to 3)
  tip6:  # Turn cards up
    turn_card: 10              # turning up a card (5 to 40)
    by_unsafe_play: -2.58      # turning it by an unsafe foundation play (-15 to 0)
    turn_up_left: 6.7          # each other card that can be turned up afterwards (0 to 15)
    turn_up_near: 0.6          # each card that one more waste play would turn up (0 to 15)
  tip7:  # Deepest pile first
    each_face_down: 5.18       # each face-down card in the column turned (0.3 to 10)
    clears_for_king: 1.75      # turning a column's last card while a king waits (0 to 15)
  tip8:  # The useful king
    king_with_queen: 0.95      # a king placed, with a queen in view to take (0.5 to 15)
    king_without_queen: -4.13  # a king placed, with no queen to take (-15 to 0)
    king_shut_out: -5.06       # a waste king placed: each buried king left no column (-15 to 0)
  tip9:  # Delay emptying a column
    empty_no_king: -2.28       # emptying a column with no king to use it (-15 to -0.5)
    empty_for_king: 0.77       # emptying a column for a waiting king (0.2 to 15)

# Used when it is not. A card passed over then is passed over every time, so more is played.
unknown_stock:
  tip1:  # Look before you draw
    each_move: -1.33           # each card moved: not every move is useful (-5 to -0.05)
    redeal: -40                # using up a redeal, where they are limited (-40 to 0)
    place_now: 8.65            # a waste card to a column before a blind draw (0.5 to 20)
    waste_up_now: 7.83         # a waste card up before a blind draw (0.5 to 20)
    column_up_now: 4.48        # an unsafe column card up before a blind draw (0 to 15)
  tip2:  # Aces and twos go up
    low_from_column: 4.23      # an ace or two up from a column (1 to 15)
    low_from_waste: 5.28       # an ace or two up from the waste (0.5 to 15)
    shifts_threes: -0.16       # a waste play that shifts the threes (-10 to 0)
    early_in_pass: -1.9        # a waste play, by the share of the pass to come (-10 to 0)
    shifted_already: 0         # a waste card placed when the threes have shifted by one (-20 to 0)
    undoes_shift: 0            # a waste play that puts the threes back as they were (-25 to 0)
  tip3:  # Safe foundation plays
    safe_from_column: 3.75     # a safe card up from a column (1 to 15)
    safe_from_waste: 1.17      # a safe card up from the waste (0.5 to 15)
  tip4:  # Mobility
    still_needed: -0.66        # an unsafe card up: each card that may need it (-10 to -0.2)
    rank_ahead: -1.18          # an unsafe card up: each rank ahead of the other colour (-5 to 0)
    take_back: -1.07           # a card taken back, besides what going up can earn (-15 to 0)
    opens_place: 2.74          # a waste card that another card in view fits on (0 to 10)
    place_for_unseen: 2.74     # each more unseen card that would have a move (0 to 8)
    by_shared_place: -3.08     # turning a card by taking a place that its twin may need (-15 to 0)
  tip5:  # Columns before waste
    waste_to_column: -2.05     # a waste card to a column (-15 to -0.2)
    twin_unseen: -3.73         # a waste card placed where its unseen twin may need to go (-20 to 0)
    twin_waiting: -2.94        # a waste card placed where its twin could go from a column (-20 to 0)
    far_from_home: -0.35       # a waste card placed: each unseen card that must go up first (-5 to 0)
    high_card_out: 0           # a waste card played: each rank above the ace (0 to 3)
  tip6:  # Turn cards up
    turn_card: 11.93           # turning up a card (5 to 40)
    by_unsafe_play: -1.1       # turning it by an unsafe foundation play (-15 to 0)
    turn_up_left: 4.43         # each other card that can be turned up afterwards (0 to 15)
  tip7:  # Deepest pile first
    each_face_down: 4.93       # each face-down card in the column turned (0.3 to 10)
    clears_for_king: 5.51      # turning a column's last card while a king waits (0 to 15)
  tip8:  # The useful king
    king_with_queen: 3.5       # a king placed, with a queen in view to take (0.5 to 15)
    king_without_queen: -2.75  # a king placed, with no queen to take (-15 to 0)
    king_shut_out: -1.48       # a waste king placed: each buried king left no column (-15 to 0)
  tip9:  # Delay emptying a column
    empty_no_king: -3.84       # emptying a column with no king to use it (-15 to -0.5)
    empty_for_king: 1.04       # emptying a column for a waiting king (0.2 to 15)

# Used instead of both when five redeals or fewer are left. Each draw is then a decision.
few_redeals:
  tip1:  # Look before you draw
    each_move: -1.35           # each card moved: not every move is useful (-5 to -0.05)
    redeal: -40                # using up a redeal, where they are limited (-40 to 0)
    place_now: 8.69            # a waste card to a column before a blind draw (0.5 to 20)
    waste_up_now: 10.03        # a waste card up before a blind draw (0.5 to 20)
    column_up_now: 3.46        # an unsafe column card up before a blind draw (0 to 15)
    last_pass: 6.9             # a waste play on the last pass (0 to 25)
    pass_to_come: -1.52        # a waste card to a column: each redeal left (-10 to 0)
  tip2:  # Aces and twos go up
    low_from_column: 4.64      # an ace or two up from a column (1 to 15)
    low_from_waste: 5.1        # an ace or two up from the waste (0.5 to 15)
    playable_in_reach: 1.75    # each more stock card that surfaces and plays (0 to 10)
    ready_in_reach: 2.75       # each more stock card that surfaces and can go up (0 to 10)
    card_in_reach: 0.65        # each more stock card that surfaces at all (0 to 5)
    card_buried: -0.85         # each more stock card that does not surface (-8 to 0)
    locked_in: 0               # each more of those with no playable card before it (-10 to 0)
    shifts_threes: -0.16       # a waste play that shifts the threes (-10 to 0)
    early_in_pass: -1.9        # a waste play, by the share of the pass to come (-10 to 0)
    shifted_already: 0         # a waste card placed when the threes have shifted by one (-20 to 0)
    undoes_shift: 0            # a waste play that puts the threes back as they were (-25 to 0)
  tip3:  # Safe foundation plays
    safe_from_column: 2.92     # a safe card up from a column (1 to 15)
    safe_from_waste: 2.71      # a safe card up from the waste (0.5 to 15)
  tip4:  # Mobility
    still_needed: -0.88        # an unsafe card up: each card that may need it (-10 to -0.2)
    rank_ahead: -1.11          # an unsafe card up: each rank ahead of the other colour (-5 to 0)
    take_back: -1.95           # a card taken back, besides what going up can earn (-15 to 0)
    opens_place: 4.26          # a waste card that another card in view fits on (0 to 10)
    place_for_unseen: 2.58     # each more unseen card that would have a move (0 to 8)
    by_shared_place: -2.76     # turning a card by taking a place that its twin may need (-15 to 0)
    follows_on: 0              # each more stock card that plays after another has (0 to 10)
    displaced: 0               # each more card with no place, whose twin has one (-10 to 0)
  tip5:  # Columns before waste
    waste_to_column: -1.52     # a waste card to a column (-15 to -0.2)
    twin_unseen: -1.61         # a waste card placed where its unseen twin may need to go (-20 to 0)
    twin_waiting: -5.87        # a waste card placed where its twin could go from a column (-20 to 0)
    far_from_home: -0.41       # a waste card placed: each unseen card that must go up first (-5 to 0)
    twin_far_from_home: 0      # the same for its unseen twin (-5 to 0)
    high_card_out: 0           # a waste card played: each rank above the ace (0 to 3)
  tip6:  # Turn cards up
    turn_card: 14.92           # turning up a card (5 to 40)
    by_unsafe_play: -1.7       # turning it by an unsafe foundation play (-15 to 0)
    turn_up_left: 3.83         # each other card that can be turned up afterwards (0 to 15)
    turn_up_near: 1.56         # each card that one more waste play would turn up (0 to 15)
  tip7:  # Deepest pile first
    each_face_down: 5.59       # each face-down card in the column turned (0.3 to 10)
    clears_for_king: 4.03      # turning a column's last card while a king waits (0 to 15)
  tip8:  # The useful king
    king_with_queen: 2.57      # a king placed, with a queen in view to take (0.5 to 15)
    king_without_queen: -4.23  # a king placed, with no queen to take (-15 to 0)
    king_shut_out: -1.25       # a waste king placed: each buried king left no column (-15 to 0)
  tip9:  # Delay emptying a column
    empty_no_king: -3.87       # emptying a column with no king to use it (-15 to -0.5)
    empty_for_king: 0.41       # emptying a column for a waiting king (0.2 to 15)
