type Direction = Schemas["FifteenDirection"];
type SlideMove = Schemas["FifteenMove"];
type SlideState = Schemas["FifteenState"];
type SlideHint = Schemas["FifteenHint"];
