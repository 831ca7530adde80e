// The page's security policy forbids eval. Unless told so before its first schema is made, zod tries it.
import { z } from "zod";

z.config({ jitless: true });
