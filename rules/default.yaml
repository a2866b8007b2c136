# The weights that hints use for draw 3. A line's score is the sum of its points.
# Each weight's range stands after its comment. Made by:
#   advisor tune --weights textbook --games 100000 --seed 1 --out known.yaml
# For the unknown stock, start.yaml was known.yaml with round numbers that favour playing a card:
#   advisor tune --weights start.yaml --stock forgotten --games 3000000 --seed 2 --out default.yaml
# The weight of a redeal was then chosen from games with two and five redeals.
# For few redeals, start.yaml had the unknown stock's figures, with round numbers for playing a card now or later:
#   advisor tune --weights start.yaml --vegas --stock learned --games 1200000 --seed 3 --out default.yaml
version: 3
tips_off: []  # such as [4, 9]

# Used when the order of the stock is known, or is being noted on a first pass.
known_stock:
  tip1:  # Look before you draw
    each_move: -1.84           # each card moved: not every move is useful (-5 to -0.05)
    redeal: -10                # using up a redeal, where they are limited (-40 to 0)
  tip2:  # Aces and twos go up
    low_from_column: 2.65      # an ace or two up from a column (1 to 15)
    low_from_waste: 2.11       # an ace or two up from the waste (0.5 to 15)
    playable_in_reach: 0       # each more stock card that surfaces and plays (0 to 10)
    ready_in_reach: 1.45       # each more stock card that surfaces and can go up (0 to 10)
    card_in_reach: 0           # each more stock card that surfaces at all (0 to 5)
    card_buried: 0             # each more stock card that does not surface (-8 to 0)
    locked_in: -2.24           # each more of those with no playable card before it (-10 to 0)
  tip3:  # Safe foundation plays
    safe_from_column: 2.96     # a safe card up from a column (1 to 15)
    safe_from_waste: 1.98      # a safe card up from the waste (0.5 to 15)
  tip4:  # Mobility
    still_needed: -0.33        # an unsafe card up: each card that may need it (-10 to -0.2)
    rank_ahead: -0.2           # an unsafe card up: each rank ahead of the other colour (-5 to 0)
    take_back: -1              # a card taken back, besides what going up can earn (-15 to 0)
    opens_place: 0.53          # a waste card that another card in view fits on (0 to 10)
    place_for_unseen: 0.07     # each more unseen card that would have a move (0 to 8)
    by_shared_place: -0.66     # turning a card by taking a place that its twin may need (-15 to 0)
    follows_on: 1.28           # each more stock card that plays after another has (0 to 10)
    displaced: -1.54           # each more card with no place, whose twin has one (-10 to 0)
  tip5:  # Columns before waste
    waste_to_column: -1.11     # a waste card to a column (-15 to -0.2)
    twin_unseen: -3.3          # a waste card placed where its unseen twin may need to go (-20 to 0)
    twin_waiting: -3.25        # a waste card placed where its twin could go from a column (-20 to 0)
    far_from_home: -1.01       # a waste card placed: each unseen card that must go up first (-5 to 0)
    twin_far_from_home: -0.94  # the same for its unseen twin (-5 to 0)
    high_card_out: 0.49        # a waste card played: each rank above the ace (0 to 3)
  tip6:  # Turn cards up
    turn_card: 10              # turning up a card (5 to 40)
    by_unsafe_play: 0          # turning it by an unsafe foundation play (-15 to 0)
    turn_up_left: 6.32         # each other card that can be turned up afterwards (0 to 15)
    turn_up_near: 3.62         # each card that one more waste play would turn up (0 to 15)
  tip7:  # Deepest pile first
    each_face_down: 5.83       # each face-down card in the column turned (0.3 to 10)
    clears_for_king: 2.52      # turning a column's last card while a king waits (0 to 15)
  tip8:  # The useful king
    king_with_queen: 0.5       # a king placed, with a queen in view to take (0.5 to 15)
    king_without_queen: -4.83  # a king placed, with no queen to take (-15 to 0)
    king_shut_out: -3.63       # a waste king placed: each buried king left no column (-15 to 0)
  tip9:  # Delay emptying a column
    empty_no_king: -2.89       # emptying a column with no king to use it (-15 to -0.5)
    empty_for_king: 0.2        # emptying a column for a waiting king (0.2 to 15)

# Used when it is not. A card passed over then is passed over every time, so more is played.
unknown_stock:
  tip1:  # Look before you draw
    each_move: -1.64           # each card moved: not every move is useful (-5 to -0.05)
    redeal: -40                # using up a redeal, where they are limited (-40 to 0)
    place_now: 7.1             # a waste card to a column before a blind draw (0.5 to 20)
    waste_up_now: 7.41         # a waste card up before a blind draw (0.5 to 20)
    column_up_now: 2.23        # an unsafe column card up before a blind draw (0 to 15)
  tip2:  # Aces and twos go up
    low_from_column: 2.17      # an ace or two up from a column (1 to 15)
    low_from_waste: 6.59       # an ace or two up from the waste (0.5 to 15)
    shifts_threes: -0.8        # a waste play that shifts the threes (-10 to 0)
    early_in_pass: -0.64       # a waste play, by the share of the pass to come (-10 to 0)
    shifted_already: -9.56     # a waste card placed when the threes have shifted by one (-20 to 0)
    undoes_shift: -14.7        # a waste play that puts the threes back as they were (-25 to 0)
  tip3:  # Safe foundation plays
    safe_from_column: 2.99     # a safe card up from a column (1 to 15)
    safe_from_waste: 1.38      # a safe card up from the waste (0.5 to 15)
  tip4:  # Mobility
    still_needed: -1.72        # an unsafe card up: each card that may need it (-10 to -0.2)
    rank_ahead: -1.12          # an unsafe card up: each rank ahead of the other colour (-5 to 0)
    take_back: -0.73           # a card taken back, besides what going up can earn (-15 to 0)
    opens_place: 3.77          # a waste card that another card in view fits on (0 to 10)
    place_for_unseen: 6.57     # each more unseen card that would have a move (0 to 8)
    by_shared_place: -8.71     # turning a card by taking a place that its twin may need (-15 to 0)
  tip5:  # Columns before waste
    waste_to_column: -1.41     # a waste card to a column (-15 to -0.2)
    twin_unseen: -1.47         # a waste card placed where its unseen twin may need to go (-20 to 0)
    twin_waiting: -6.56        # a waste card placed where its twin could go from a column (-20 to 0)
    far_from_home: -1.08       # a waste card placed: each unseen card that must go up first (-5 to 0)
    high_card_out: 1.19        # a waste card played: each rank above the ace (0 to 3)
  tip6:  # Turn cards up
    turn_card: 21.77           # turning up a card (5 to 40)
    by_unsafe_play: -2.01      # turning it by an unsafe foundation play (-15 to 0)
    turn_up_left: 0.24         # each other card that can be turned up afterwards (0 to 15)
  tip7:  # Deepest pile first
    each_face_down: 7.98       # each face-down card in the column turned (0.3 to 10)
    clears_for_king: 6.25      # turning a column's last card while a king waits (0 to 15)
  tip8:  # The useful king
    king_with_queen: 2.09      # a king placed, with a queen in view to take (0.5 to 15)
    king_without_queen: -5.61  # a king placed, with no queen to take (-15 to 0)
    king_shut_out: -2.52       # a waste king placed: each buried king left no column (-15 to 0)
  tip9:  # Delay emptying a column
    empty_no_king: -3.58       # emptying a column with no king to use it (-15 to -0.5)
    empty_for_king: 3.5        # emptying a column for a waiting king (0.2 to 15)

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
    locked_in: 0               # each more of those with no playable card before it (-10 to 0)
    shifts_threes: -0.25       # a waste play that shifts the threes (-10 to 0)
    early_in_pass: -1.46       # a waste play, by the share of the pass to come (-10 to 0)
    shifted_already: 0         # a waste card placed when the threes have shifted by one (-20 to 0)
    undoes_shift: 0            # a waste play that puts the threes back as they were (-25 to 0)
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
    follows_on: 0              # each more stock card that plays after another has (0 to 10)
    displaced: 0               # each more card with no place, whose twin has one (-10 to 0)
  tip5:  # Columns before waste
    waste_to_column: -0.76     # a waste card to a column (-15 to -0.2)
    twin_unseen: -0.87         # a waste card placed where its unseen twin may need to go (-20 to 0)
    twin_waiting: -7.24        # a waste card placed where its twin could go from a column (-20 to 0)
    far_from_home: -0.1        # a waste card placed: each unseen card that must go up first (-5 to 0)
    twin_far_from_home: 0      # the same for its unseen twin (-5 to 0)
    high_card_out: 0           # a waste card played: each rank above the ace (0 to 3)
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
