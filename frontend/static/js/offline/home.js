/** A player's home page keeps the browser ready for offline play. */

import { askToPersist, prepareSoon } from "./keeper.js";

prepareSoon();
askToPersist();
