// The package's Web Worker. build.js joins it with all that it imports.

import { bytesOf } from "../embedding.js";
import { answerRequests } from "./serve.js";

answerRequests((name, sent) => (name in sent ? bytesOf(sent[name]) : undefined));
