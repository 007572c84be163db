transform.sequence failures(propagate) {
^entry(%root: !transform.any_op):
  %first, %second = transform.split_handle %root : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
  %both = transform.merge_handles %first, %second : !transform.any_op
  transform.debug.emit_remark_at %both, "here" : !transform.any_op
}
