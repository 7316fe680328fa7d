import { addBar } from "../shared/bar";

addBar();
