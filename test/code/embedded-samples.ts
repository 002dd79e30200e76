// Samples of the formats that are read through another language's grammar, in the form of samples.ts.
const cython = {
  comment: "#",
  source: `cimport numpy as cnp
from .util cimport check
include "tables.pxi"
cdef extern from "math.h":
    double sqrt(double x) nogil
ctypedef struct Point:
    double x
# Counts values.
@cython.final
cdef class Counter(Base):
    cdef readonly int size
    def __cinit__(self, int size, double[:, ::1] data not None):
        self.grow(<int>size)
    cpdef (int, int) bounds(self,
                            bint strict=True) except? -1:
        cdef int i = check(self.size)
        raise ValueError(f"{i} is too large")
    property total:
        def __get__(self): return 0
IF DEBUG:
    cdef inline double* row(Point *p) noexcept nogil: return NULL
cdef int declared(int x)
`,
  units: [
    "class Point 6-7",
    "class Counter 9-19",
    "method Counter.__cinit__ 12-13",
    "method Counter.bounds 14-17",
    "method Counter.total 18-19",
    "function row 21-21",
  ],
  facts: {
    Counter: { commentLine: 8, bases: ["Base"] },
    "Counter.__cinit__": { calls: ["self.grow"] },
    "Counter.bounds": { calls: ["check", "ValueError"], literals: ["{} is too large"] },
  },
  imports: ["cnp * numpy", "check check ./util", "* * ./tables"],
};

const vue = {
  source: `<template>
  <!-- <script>function old() {}</script> -->
  <GuestRow @click="remove" />
</template>
<script lang="ts" generic="T extends List<Row>">
import GuestRow from "./GuestRow.vue";
export default defineComponent({
  computed: { total(): number { return sum(this.rows); }, name: { get() {} } },
  watch: { total() {} },
  methods: {
    // Stops at one.
    remove() { this.save("guest list"); },
  },
});
</script>
<script setup>
const isFull = computed(() => true);
</script>
<style>
.row { color: red; }
</style>
`,
  units: [
    "function total 8-8",
    "method name.get 8-8",
    "method watch.total 9-9",
    "function remove 12-12",
    "function isFull 17-17",
  ],
  facts: {
    total: { calls: ["sum"] },
    remove: { commentLine: 11, calls: ["self.save"], literals: ["guest list"] },
    isFull: { calls: ["computed"] },
  },
  imports: ["GuestRow default ./GuestRow.vue"],
};

const svelte = {
  source: `<script module>
  export function load() {}
</script>
<script>
  import { clamp } from "./math.js";
  const add = () => clamp(count + 1);
</script>
{#if count <limit}<button onclick={() => add()}>+</button>{/if}
<script type="application/ld+json">{ "a": { b() {} } }</script>
`,
  units: ["function load 2-2", "function add 6-6"],
  facts: { add: { calls: ["clamp"] } },
  imports: ["clamp clamp ./math.js"],
};

const astro = {
  source: `---
import Card from "../components/Card.astro";
export async function getStaticPaths(): Promise<Path[]> {
  return fetch("/api/posts");
}
---
<Card title="---" />
<script is:inline src="/menu.js" />
<script>
  function toggle() {}
</script>
`,
  units: ["function getStaticPaths 3-5", "function toggle 10-10"],
  facts: { getStaticPaths: { calls: ["fetch"], literals: ["/api/posts"] } },
  imports: ["Card default ../components/Card.astro"],
};

export const cell = (type, text, outputs = []) => ({ cell_type: type, outputs, source: text.split(/(?<=\n)/) });

export const CELLS = [
  cell("markdown", "def prose():\n    pass"),
  cell("code", "%matplotlib inline\nimport numpy as np\n!pip install (rates"),
  cell("code", '%%time\n# Per month.\ndef churn(lost):\n    files = !ls\n    return np.mean(lost, "by month")', [
    { text: ["def printed(): pass"] },
  ]),
  cell("code", "%%bash\ndef shell(): pass"),
];

const notebook = {
  source: JSON.stringify({ cells: CELLS }, null, 1),
  units: ["function churn 32-34"],
  facts: { churn: { commentLine: 31, calls: ["np.mean"], literals: ["by month"] } },
  imports: ["np * numpy"],
};

export const EMBEDDED_SAMPLES = { cython, vue, svelte, astro, notebook };
