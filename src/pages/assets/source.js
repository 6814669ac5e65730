// The source view.

import { setUpCards } from "./card.js";
import { setUpFolds } from "./folds.js";
import { setUpIr } from "./ir.js";
import { view } from "./lines.js";
import { setUpNames } from "./names.js";
import { setUpOutline } from "./outline.js";
import { setUpSelection } from "./selection.js";

if (view.classList.contains("ir")) setUpIr();
else setUpFolds();
setUpNames();
setUpCards();
setUpOutline();
await setUpSelection();
