import { addBar } from "../shared/bar";
import { startBench } from "./bench";
import { startFiles } from "./files";
import { startPack } from "./pack";
import { startSettings } from "./settings";
import { startSteps } from "./steps";
import { startTrial } from "./trial";
import { startVerdict } from "./verdict";
import { startHistory } from "./work";

addBar();
startHistory();
startBench();
startSteps();
startVerdict();
startPack();
startFiles();
startTrial();
startSettings();
