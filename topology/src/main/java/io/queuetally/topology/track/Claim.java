package io.queuetally.topology.track;

import io.queuetally.schemas.EventType;
import io.queuetally.topology.journal.In;
import io.queuetally.topology.journal.Out;

/** An ask or an allocation. It counts wherever its application does, while that is unfinished. */
final class Claim extends Thing {
  final Family family;
  String partition = "";

  /** When its state took effect in history: not before its family's newest event. */
  long from;

  Claim(Family family, EventType type, byte[] id) {
    super(type, id);
    this.family = family;
  }

  @Override
  protected void write(Out out) {
    writeHolding(out.number(family.reference()).bytes(key));
    out.text(partition).number(from - time);
  }

  static Claim read(Family family, EventType type, In in) {
    Claim claim = new Claim(family, type, in.bytes());
    claim.readHolding(in);
    claim.partition = in.text();
    claim.from = claim.time + in.number();
    return claim;
  }
}
