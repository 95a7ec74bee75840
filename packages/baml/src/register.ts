// Bundlers cannot follow the dynamic import of BAML, so bundled apps import this file instead.
import { BamlRuntime, BamlStream, Collector, toBamlError } from "@boundaryml/baml"
import { registerBaml } from "./load-baml"

registerBaml({ BamlRuntime, BamlStream, Collector, toBamlError })
