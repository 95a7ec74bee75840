import type { Place } from "./type-notes"

/** An object that the copy has reached, and where it first did. */
export interface Visit extends Place {
  copy: unknown
  /** Its size with every repeat inside it written out, or -1 until its contents are copied. */
  size: number
  /** How many levels it nests. */
  height: number
}

const MAX_SCANNED = 256

let idle: Visits | undefined

/**
 * A map by identity, which is borrowed for one value and then released. Most values hold few
 * objects: scanning those beats hashing them, and reusing their entries leaves no garbage.
 */
export class Visits {
  /** Filled from the end, since `indexOf` can be told where to start but not where to stop. */
  private readonly objects = new Array<object | undefined>(MAX_SCANNED).fill(undefined)
  private readonly visits = Array.from(this.objects, newVisit)
  private first = MAX_SCANNED
  private hashed: Map<object | undefined, Visit> | undefined = undefined

  /** A getter or `toJSON` may start a copy of its own, which then gets a new one. */
  static borrow(): Visits {
    const visits = idle ?? new Visits()
    idle = undefined
    return visits
  }

  get(object: object): Visit | undefined {
    if (this.hashed) return this.hashed.get(object)
    const index = this.objects.indexOf(object, this.first)
    return index < 0 ? undefined : this.visits[index]
  }

  add(object: object): Visit {
    if (this.first === 0) return this.addHashed(object)
    this.objects[--this.first] = object
    return this.visits[this.first] as Visit
  }

  release(): void {
    for (; this.first < MAX_SCANNED; this.first++) {
      const visit = this.visits[this.first] as Visit
      this.objects[this.first] = visit.copy = visit.parent = undefined
      visit.size = -1
      visit.height = 0
    }
    this.hashed = undefined
    idle = this
  }

  private addHashed(object: object): Visit {
    const visit = newVisit()
    this.hashed ??= new Map(this.visits.map((known, index) => [this.objects[index], known]))
    this.hashed.set(object, visit)
    return visit
  }
}

/** Whether it stood inside an object that then failed to be read, and so is not in the JSON. */
export function isLost({ parent }: Place): boolean {
  return parent !== undefined && (typeof (parent as Visit).copy === "string" || isLost(parent))
}

export function newVisit(): Visit {
  return { parent: undefined, step: undefined, copy: undefined, size: -1, height: 0 }
}
