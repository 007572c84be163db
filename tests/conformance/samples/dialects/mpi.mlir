%status = mpi.init : !mpi.retval
%world = mpi.comm_world : !mpi.comm
%rank = mpi.comm_rank(%world) : i32
%checked, %size = mpi.comm_size(%world) : !mpi.retval, i32
