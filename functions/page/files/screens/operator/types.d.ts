// What the operator's routes answer.

type Account = Schemas["Account"];
/** A win that waits in the review queue. */
type QueuedWin = Schemas["QueuedGame"];
type DayFigures = Schemas["DayStatistics"];
type LogEntry = Schemas["LogEntry"];
