/** Runs signals through banks of filters. The build adds this to the library's jar alone. */
module org.overlapsave {
  exports org.overlapsave;
  exports org.overlapsave.model;

  requires static transitive org.jspecify;
  requires com.sun.jna;
  requires jocl;
  requires JTransforms;

  // JOCL, JNA and JTransforms need these, and as automatic modules they cannot say so.
  requires java.logging;
  requires jdk.unsupported;
}
