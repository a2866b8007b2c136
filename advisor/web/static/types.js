// What the server sends. /openapi.json says what each field means.

/** @typedef {(string | null)[]} Names */
/**
 * @typedef {object} Scene
 * @property {{down: Names, up: string[]}[]} columns
 * @property {string[][]} foundations
 * @property {Names} waste
 * @property {number} stock
 * @property {boolean} is_counted
 * @property {boolean} can_redeal
 * @property {Names} order
 * @property {number} drawn
 * @property {Names} in_reach
 * @property {string[]} unsure
 * @property {boolean} is_mirrored
 */
/** @typedef {{start: string, end: string, label: string}} Arrow */
/** @typedef {{words: string, moves: string[], scene: Scene, arrow: Arrow | null}} Frame */
/** @typedef {{moves: string[], words: string, arrow: Arrow}} Choice */
/**
 * @typedef {object} Question
 * @property {"cards" | "which" | "look" | "draw" | "tutor"} kind
 * @property {string} words
 * @property {string} pile
 * @property {Names} named
 * @property {boolean} may_be_fewer
 * @property {string[]} meanings
 * @property {Arrow | null} arrow
 * @property {string} nudge
 * @property {string} why
 */
/** @typedef {{words: string, pile: string, answers: Record<string, string>}} Doubt */
/**
 * @typedef {object} Game
 * @property {string} name
 * @property {string} revision
 * @property {string} title
 * @property {string} standing
 * @property {boolean} dealt_here
 * @property {boolean} won
 * @property {number} moves
 * @property {number} draw
 * @property {boolean} draw_assumed
 * @property {string} auto
 * @property {boolean} can_undo
 * @property {boolean} can_redo
 * @property {boolean} can_restart
 * @property {Scene} scene
 * @property {Choice[]} choices
 * @property {string[]} unknown
 * @property {Question | null} question
 * @property {Doubt[]} doubts
 * @property {string} news
 * @property {Scene[]} on_the_way
 */
/** @typedef {{do: string} & Record<string, unknown>} Command */
/**
 * @typedef {object} Line
 * @property {string} purpose
 * @property {string} worth
 * @property {string[]} moves
 * @property {Frame[]} steps
 * @property {{heading: string, reason: string, is_for: boolean}[]} tips
 * @property {string | null} ranked_lower
 */
/**
 * @typedef {object} Counsel
 * @property {string} revision
 * @property {boolean} by_the_tips
 * @property {boolean} is_over
 * @property {string[]} ending
 * @property {{kind: "undo" | "restart" | "stop", words: string, moves: number} | null} way_back
 * @property {string} chance
 * @property {string} nudge
 * @property {Line[]} lines
 * @property {string | null} because
 * @property {string[]} notes
 */
/**
 * @typedef {object} ListedGame
 * @property {string} name
 * @property {string} title
 * @property {string} summary
 * @property {number} saved_at
 * @property {boolean} is_elsewhere
 * @property {boolean} opens
 * @property {boolean} has_moves
 * @property {boolean} won
 */
/**
 * @typedef {object} Try
 * @property {string} label
 * @property {Arrow} arrow
 * @property {boolean | null} is_right
 * @property {string} words
 * @property {Scene} scene
 * @property {Try[]} then
 */
/** @typedef {{scene: Scene, text: string, arrow: Arrow | null, purpose: string, better: Frame[], tries: Try[]}} Stop */
/**
 * @typedef {object} WatchState
 * @property {string} name
 * @property {Game | null} game
 * @property {string} news
 * @property {boolean} is_in_sight
 * @property {boolean} is_puzzling
 * @property {number[][]} boxes
 */
/** @typedef {{is_right: boolean, words: string, cause: string, tip: string, lines: {title: string, frames: Frame[]}[]}} Judged */
/** @typedef {{task: string, scene: Scene, choices: Choice[], judged: Judged | null}} TryState */
/** @typedef {{tip: number, title: string, words: string, example: string, puzzles: string[], is_done: boolean}} Lesson */
/**
 * @typedef {object} Progress
 * @property {{title: string, games: number, wins: number, loss_words: string}[]} groups
 * @property {number[]} chart
 * @property {number} games_to_a_point
 * @property {string} trend
 * @property {{words: string, remedy: string}[]} habits
 * @property {{tip: number, name: string, tried: number, solved: number}[]} puzzles
 * @property {number | null} next_tip
 * @property {string} next_words
 */
export {};
